"""What a judgment says of someone's health, other than the injury that the case is about."""

from collections.abc import Iterator, Sequence, Set

from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.titles import ANY_TITLE, Part, titles_of
from legal_ner_core.judgment.values.drugs import DRUG
from legal_ner_core.masking.detectors.edges import after_the_last, ends_of_names, words_in
from legal_ner_core.masking.detectors.learned import found_as
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_SUFFERS = Pattern(
    "(?:身|罹|曾|原|现|还|长期|自幼)?(?:(?<![隐祸后忧医疾病])患(?![者儿难方])|确诊|查出(?=[^，。]{0,8}[病症癌炎瘤节])"
    "|感染(?![力])|染上)",
    finds=["身患", "确诊"],
    ignores=["安全隐患", "患者"],
)
_ILLNESS = (
    "艾滋|hiv|梅毒|[乙丙甲]肝|肝硬化|结核|[高低]血[压糖脂]|三高|糖尿|[脑心]梗|心肌梗|心脏|心律(?!师)|中风|"
    "脑(?:溢血|出血|卒中|血栓|瘫|萎缩)|癫痫|羊角风|哮喘|慢阻肺|肺气肿|痛风|尿毒|红斑狼疮|风湿|老寒腿|甲[亢减]|"
    "间盘突出|骨质疏松|静脉曲张|胃[出穿][血孔]|白内障|青光眼|结[石节]|息肉|贫血|囊肿|溃疡|湿疹|衰竭|坏死|增生|"
    "新冠(?!肺炎疫|疫)|腹水|发[高低]烧|[高低]烧|偏头痛|月经|[痛闭绝]经|尖锐湿疣|疱疹|白癜风|牛皮癣|癫[疯风]|疝气|痔疮|"
    "(?:[脑肚肺肝胃]|身上)[^，。]{0,3}长了|"
    "旧[伤疾]|(?:酒精|病毒|脂肪)性?肝|[肺肝脑][上部里][^，。]{0,2}阴影|"
    "(?:酶|蛋白|肌酐|尿酸|胆固醇|细胞|血小板|血色素)[^，。]{0,2}(?:[偏过升增][高低]|异常|超标|减少)|"
    "过敏|综合[征症]|病[史毒]|携带者|呈阳性|患儿|体弱|陈旧性|慢性|退行性|"
    "(?<=..)(?<![疾看治生因毛发弊通诟患有重带大百])"
    "(?:病(?![历例情房床假人案害虫死理故逝])|癌|瘤|(?<![消发])炎(?![热黄])|(?<![对病])症(?![状结]))"
)
_OF_THE_MIND = (
    "抑郁|焦虑症|躁狂|双相|精神(?:分裂|障碍|发育|疾病|异常|失常)|智力(?:障碍|低下|发育)|智障|痴呆|失智|失眠|"
    "精神(?:恍惚|不正常|残疾)|疯疯癫癫|疯了|[是个]傻子|弱智|呆傻|幻[听觉]|睡不着觉|(?:老|脑子)糊涂|认不[得出]人|记不住事|梦游|"
    "割腕|自杀(?:未遂|倾向|[过史])|轻生|酗酒(?:成性|多年)|(?:吸毒|酗酒)史|心理(?:医生|咨询(?![师服公])|疏导)|"
    "阿尔[茨兹]海默|帕金森|自闭|(?:酒精|药物)依赖|(?:认知|语言|睡眠|情感|功能|肢体|发育|多动|应激)障碍"
)
_PREGNANCY = (
    "不[孕育]|[不无][能法]生育|[怀受]孕|身孕|有孕|妊娠|早孕|孕[期妇\\d]|哺乳|[流引早难待临]产|剖[宫腹]产|[保死]胎|"
    "[打堕][过了]?.{0,2}胎(?<![轮车备]胎)|人流手?术|宫外孕|坐月子|刚生[完了下]|即将(?:生产(?![的线])|临盆)|怀着.{0,2}(?:胎|孩子)|结扎|绝育|阳痿|"
    "分娩|(?<![生破财停投资房地遗动])产后|试管婴儿|预产期"
)
_DISABILITY = (
    "(?:不能|无法|难以)自理|失禁|神志|意识不清|植物人|先天|级.{0,2}残疾|后遗症|"
    "失[明聪语]|聋|盲人|色盲|[近弱]视|耳背|口吃|哑巴|瘫|卧床|半身不遂|小儿麻痹|跛|瘸|驼背|截肢|畸形|[唇腭]裂|"
    "侏儒|[眼睛][^，。说]{0,2}瞎|瞎[了子](?![眼心])|耳朵[^，。]{0,2}背|结巴|说不[了出]话|说话[^，。]{0,2}不清|下不了[床地]|[走站]不[了起稳][路来]|"
    "(?:行动|腿脚)不方?便|残疾(?!赔偿|辅助|人?证|人联|生活)|助听器|人工耳蜗|轮椅|[假义][肢眼]|假牙|拐杖|拄[双着]?拐|"
    "(?:[眼耳腿脚腰肾肝肺胃]|[左右双]手|脑子|[听视智]力|记[性忆]|身体|精神状|血[压糖])[^，。的]{0,5}?"
    "(?:不太?(?:[好佳全清灵]|利[索落]|正常)|[很较极偏过][差高低]|异常|障碍|缺[失陷一两三]|有问题|下降|受[限损]|衰退|萎缩|[看听]不[见清])"
)
_TREATMENT = (
    "导尿|吸氧|呼吸机|鼻饲|康复(?:训练|治疗)|精神卫生|心理治疗|服用[^，。]{0,8}(?:片|胶囊|丸|剂)|"
    "(?:胃|导尿)管|尿袋|造[瘘口]|(?:[月周期要靠])输血|(?<![a-z])icu|重症监护|体内[^，。]{0,3}(?:钢[板钉]|支架)|"
    "换[过了]?(?:[肾肝]|心脏|关节)|放[过了][^，。]{0,3}支架|[开动]过(?:[一两几]次)?(?:刀|手术)|"
    "透析|血透|[化放]疗|胰岛素|美沙酮|起搏器|支架植入|搭桥|(?:骨髓|[肝肾肺]脏?)移植|切除[过了]|术后|"
    "(?:支架|移植|切除)手?术|(?:做[过了完]|接受过?|曾行)[^，。]{0,10}术|[停常]服|"
    "(?:服用|注射|[靠吃服])[^，。]{0,10}(?:药(?![店房品费])|[氮西]平|西[汀泮]|唑仑|[培哌]酮)"
)
_CONDITION = Pattern(
    f"{_ILLNESS}|{_OF_THE_MIND}|{_PREGNANCY}|{_DISABILITY}|{_TREATMENT}",
    finds={"左眼失明": "失明", "冠心病": "病", "刚做完手术": "做完手术"},
    ignores=["残疾赔偿金", "去医院看病", "住院病历"],
)
_BY_THE_CASE = Pattern(
    "致(?![电歉辞])|造成|[轻重]微?伤|伤残|[受砍刺打撞摔咬烧烫]伤|事故(?!发生前|前)|[送入][往至到]?[^，。]{0,10}[抢急]救|[刺捅击]中|创伤性|遗留|[食饮]用后",
    finds=["致", "轻伤"],
)
# No blow causes these, though a hospital lists them with the wounds.
_NO_WOUND = Pattern(
    "高血[压脂]|糖尿病|冠心病|[乙丙]型?肝|肝硬化|脂肪肝|癌|肿瘤|艾滋|梅毒|结核|结石|痛风|骨质疏松|帕金森",
    finds=["糖尿病"],
)
_A_RELATIVE = Pattern(
    f"(?:[原被]告人?|[被受]害人|证人|[其他她我])?的?{titles_of(Part.RELATIVE)}(?![^，。]*[被致])",
    finds={"其母摔伤后卧床": "其母"},
    ignores=["其母被打后卧床"],
)
_A_WOUND = Pattern("破裂|失血|休克|中毒|窒息", finds=["破裂"])
_A_DRUG_TEST = Pattern(f"(?:{DRUG}|毒品|尿[检液样]|毛发)[^。；]{{0,20}}阳性", finds=["尿检呈阳性"])
_FROM_BEFORE = Pattern(
    "[原本既]有|本来|原本|自幼|既往|先天|多年|长期|常年|自身|陈旧|慢性|[旧宿]疾|[幼早]年|"
    f"{titles_of(Part.RELATIVE)}曾?因",
    finds=["自幼", "其父因"],
)
_OF_NOBODY = Pattern(
    "(?<![不未])(?:[能可]以?够?|[专主包])根?治(?!医)|治啥|不宜|[禁慎忌]用|功效|宣[传称]|预防|疗效|适[用宜]|人群|食品|产品|的(?:妇女|人$|罪犯)|病[猪牛鸡羊]|[疫防]|司法鉴定|鉴定所|保险条款|第.{1,6}条",
    finds=["不宜", "的妇女"],
)
# The detail begins after the last of these, and ends before the first of the next.
_BEFORE = Pattern(
    f"{ANY_TITLE}|{titles_of(Part.RELATIVE)}|鉴于|考虑到?|由于|因为?|[其他她但并称以]|本人|自己|[证查载]明|证实|"
    "显示|明知|得知|告知|照[顾料]|[给为]了?|治疗|\\d[年月日]|隐瞒|发现|提出|关于|医院|(?:骨折|伤|破裂|休克)[、及]",
    finds=["鉴于"],
)
_AFTER = Pattern(
    "去世|病故|被(?!诊断|确诊|查出)|而|为由|于\\d|于[同次当]|的(?![药病症疾手]|.{0,3}[病症炎瘤])|不宜|不[适予能]|无法|无力|需要?|急需|"
    "期间|在[^，。]{0,12}医院|[向由]|费用|"
    f"花[了费去]|[\\d.]+[余万]*元|不再|不存在|等(?!多?种?[疾慢重])|住院\\d|、?(?:{ANY_TITLE}|{titles_of(Part.RELATIVE)}|老伴)|、(?![^、]{{0,12}}(?:{_CONDITION}|[病症压肿]))[^、]{{0,6}}[人家]",
    finds=["被", "为由"],
)
_LEADS_IN = Pattern(
    "(?:[已曾现原正还患有系属]|已经|本[来身]|原本|自幼|从小|长期|常年|多年|一直|严重|先天|[体经]检|[被经]?(?:诊断|确诊|查出|发现)[为出]?)+$"
    "|[被经]?(?:诊断|确诊)为[^，。]+、$",
    finds={"他自幼患有": "自幼患有"},
)
_OUTCOME = Pattern("(?<=..)(?:去世|病故|死亡|离世)$", finds={"肝癌去世": "去世"})
_CAUSED = Pattern("(?:致使?|造成)(?:其|[被受]害人|原告)$", finds=["致其"])
# The model also takes 音响不好用 for a complaint.
_OF_THE_BODY = Pattern(
    "[病患疾症癌炎瘤毒疹疮肿痛疼晕咳喘瘫残障疯傻呆聋哑盲孕胎娩药疗医诊术院疤癣疝痔痹虚]|流产|缺陷|"
    "[身体头脑眼目耳鼻口齿牙喉颈肩臂手指胸乳腰背腹腿膝脚足骨皮血心肝脾肺肾胃肠胆尿便腺]|"
    "[精智视听]|神[经志]|记[性忆]|[阳阴]性|子宫|卵巢|呼吸|说话|走路|行走|睡|发育|情绪|[a-z]{2}|"
    "烧|糊涂|侏儒|支架|呼噜|憋气|矫形",
    finds={"口齿不清": "口"},
    ignores=["起次要作用", "正在倒车"],
)
_GOES_ON = Pattern("[，、][^，。；、\n]{0,4}", finds=["，去年"])
_LEAST_SCORE, _LONGEST_GAP = 0.6, 5
_BREAK = Pattern('[，。；：（）\n"]', finds=["，"])
_A_LAW = Pattern(f"《[^《》]{{1,60}}》(?:{HAN}{{0,8}})", finds=["《传染病防治法》"])
_LONGEST_LEAD, _LONGEST_DETAIL, _LONGEST_CLAUSE = 14, 50, 200


def health_in(judgment: Judgment) -> Iterator[Passage]:
    """One detail leads to another, so next to one a weaker sign is enough."""
    likely = list(_learned(judgment, _LEAST_SCORE))
    text, details = judgment.reading.text, list(_evident(judgment, likely))
    ends = {each.end for each in details}
    yield from details
    likely_ends = {each.end for each in likely}
    for found in sorted(_learned(judgment, least=0), key=lambda each: each.start):
        near = range(max(0, found.start - _LONGEST_GAP), found.start + 1)
        follows = any(at in ends and _GOES_ON.fullmatch(text, at, found.start) for at in near)
        if follows and (found.end in likely_ends or _is_bodily(found)):
            ends.add(found.end)
            yield found


def _is_bodily(found: Passage) -> bool:
    return bool(_OF_THE_BODY.search(found.text) or _CONDITION.search(found.text))


def _evident(judgment: Judgment, likely: Sequence[Passage]) -> Iterator[Passage]:
    reading = judgment.reading
    name_ends = ends_of_names(judgment)
    sure = filter(_is_bodily, likely)
    learned = {at: each for each in sure for at in range(each.start, each.end)}
    yield from dict.fromkeys(learned.values())
    parts = (reading.passage(each.span) for each in judgment.sections if each.kind != "appendix")
    for sentence in (each for part in parts for each in part.sentences()):
        harm = sentence.first(_BY_THE_CASE)
        for clause in (each for piece in sentence.split(_A_LAW) for each in piece.split(_BREAK)):
            while clause:
                near = clause[:_LONGEST_CLAUSE]
                if term := _term_in(near, harm):
                    near = _around(term, near, name_ends)
                    # The model knows better where a detail begins.
                    yield near[max(0, learned.get(term.start, near).start - near.start) :]
                clause = clause[near.end - clause.start :]


def _learned(judgment: Judgment, least: float) -> Iterator[Passage]:
    whole, appendix = judgment.reading.passage(), judgment.passage("appendix")
    for found in found_as("health_detail", judgment, least):
        after = whole.text[found.start : found.end + 5]
        told = whole.reading.before(found.span[0])
        is_at_issue = _CAUSED.search(told) and not _FROM_BEFORE.search(told + found.text)
        is_quoted = appendix.start <= found.start < appendix.end
        is_of_drugs = _A_DRUG_TEST.search(told + found.text)
        if not (is_quoted or is_at_issue or is_of_drugs or _OF_NOBODY.search(after)):
            lead = whole[max(0, found.start - _LONGEST_LEAD) : found.start].first(_LEADS_IN)
            yield whole[(lead or found).start : found.end].until(_OUTCOME)


def _term_in(clause: Passage, harm: Passage | None) -> Passage | None:
    suffers, condition = clause.first(_SUFFERS), clause.first(_CONDITION)
    if _OF_NOBODY.search(clause.text[: (condition or suffers or clause).end - clause.start + 5]):
        return None
    if condition and "阳性" in condition.text and _A_DRUG_TEST.search(clause.text):
        return None
    if suffers and (not condition or suffers.start < condition.start):
        return suffers if suffers.end < clause.end and "×" not in clause.text else None
    is_at_issue = (condition and harm and harm.start < condition.start) or _A_WOUND.search(
        clause.text
    )
    is_apart = _FROM_BEFORE.search(clause.text) or _A_RELATIVE.match(clause.text)
    return clause.first(_NO_WOUND) if is_at_issue and not is_apart else condition


def _around(term: Passage, clause: Passage, name_ends: Set[int]) -> Passage:
    whole = clause.reading.passage()
    before = whole[max(clause.start, term.start - _LONGEST_LEAD) : term.start]
    start = after_the_last(_BEFORE, before, name_ends)
    if _SUFFERS.fullmatch(term.text) and term.start - start > 2:
        start = term.start
    rest = whole[term.end : min(clause.end, term.end + _LONGEST_DETAIL)]
    return whole[start : next((word.start for word in words_in(rest, _AFTER)), rest.end)]
