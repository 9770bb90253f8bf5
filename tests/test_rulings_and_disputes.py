"""The bundled ruling and food models, on fictional sentences."""

import pytest

from tests.fiction import keys, labelled


@pytest.mark.parametrize(
    ("domain", "marked"),
    [
        ("ruling", "审 判 员　[温　禾|person]"),
        ("ruling", "罪犯[邵青|person]原判有期徒刑六年，2019年减刑七个月。"),
        ("ruling", "[青川省临溪市中级人民法院|judicial_body]认定[邵青|person]犯[放火罪|charge]。"),
        ("ruling", "被告人[邹岚|person]犯[非法狩猎罪|charge]，判处拘役三个月。"),
        ("ruling", "[欧阳澄|person]上前劝阻，[邵青|person]仍持木棍将[贺明远|person]打伤。"),
        ("ruling", "[阿强|person]让[老六|person]在门口望风。"),
        ("ruling", "[邵青|person]将货物交给[卡里姆·纳赛尔|person]后离开。"),
        ("ruling", "本院作出[（2021）内0199刑初7号|case_number]刑事判决。"),
        ("ruling", "[(2020)川99刑更15号|case_number]"),
        ("ruling", "[（2014）临溪刑初字第9号|case_number]"),
        ("ruling", "公诉机关以临检刑诉〔2019〕12号起诉书提起公诉。"),
        ("ruling", "依照法释〔2013〕8号的规定。"),
        ("food", "[原告|role][温禾|person]购[茶叶|food]支付86元，请求赔偿1000元。"),
        ("food", "[贺岚|person]随即停止向[邵青|person]进货。"),
        ("food", "依照[《中华人民共和国食品安全法》第一百四十八条|statute]之规定。"),
    ],
)
def test_entities_have_the_guides_boundaries(domain, marked, bundled):
    document = labelled(marked)
    assert keys(bundled(domain=domain).extract(document.text)) == keys(document.entities)
