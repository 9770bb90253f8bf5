"""Choosing a device. No GPU is at hand, so torch's answers about one are stood in for."""

import pytest
import torch

from legal_ner_core import LegalNerError
from legal_ner_core.models import devices


@pytest.fixture
def old_gpu(monkeypatch):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", no_kernel)
    devices._best_device.cache_clear()
    yield
    devices._best_device.cache_clear()


def test_a_gpu_that_is_too_old_gives_the_cpu_and_one_notice(old_gpu, caplog):
    assert [devices.choose_device("auto").type for _ in range(2)] == ["cpu", "cpu"]
    assert len(caplog.messages) == 1
    assert "The CPU is used instead" in caplog.text


def test_it_is_refused_where_it_was_asked_for(old_gpu):
    with pytest.raises(LegalNerError, match="too old"):
        devices.choose_device("cuda")
