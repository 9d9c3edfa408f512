import pytest

from index.text.terms.acronyms import definition_terms
from index.text.terms.analysis import stems_of, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and 3D", ["c++", "c#", "and", "3d"]),
        ("SE(3)-equivariant pass@k", ["se", "3", "equivariant", "pass", "k"]),
        ("GPT-3.5.", ["gpt", "3.5"]),
        ("Schrödinger’s Łojasiewicz", ["schrodinger", "lojasiewicz"]),
        ("μTransfer µP β-VAE ℓ₂", ["mutransfer", "mup", "beta", "vae", "l2"]),
        ("ﬁeld_name 机器", ["field", "name", "机", "器"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    "spellings",
    [
        "optimisation optimization",
        "regularised regularized",
        "analysing analyzing",
        "behaviours behavior",
        "neighbourhood neighborhood",
        "modelling modeling",
        "centred centered",
        "defence defense",
        "dialogues dialog",
        "LLMs LLM",
        "GPUs GPU",
        "PDEs PDE",
        "VLAs VLA",
        "supervised supervision",
        "precise precision",
    ],
)
def test_spellings_meet(spellings):
    assert len(set(stems_of(spellings))) == 1


@pytest.mark.parametrize("different", ["four for", "tour tor", "C C++", "plus plu"])
def test_different_words_stay_apart(different):
    assert len(set(stems_of(different))) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We solve partial differential equations (PDEs).", ["pde=partial differential equations"]),
        ("a sparse Mixture of Experts (MoE) layer", ["moe=mixture of experts"]),
        (
            "new multi-modal large language models (MLLMs)",
            ["mllm=multi modal large language models"],
        ),
        ("with variational autoencoders (VAEs; see below)", ["vae=variational autoencoders"]),
        ("on one large benchmark (MNIST), in two ways (ii)", []),
    ],
)
def test_definitions_of_acronyms(text, expected):
    assert [term for term in definition_terms(text) if not term.startswith("<")] == expected
