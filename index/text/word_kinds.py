"""Tells a coined name from an ordinary word, and from a term that the whole field uses."""

import re
from functools import cache
from pathlib import Path

WORDS_FILE = Path(__file__).with_name("ordinary_words.txt")

_TECHNICAL_TERMS = frozenset(
    """1D 2D 3D 4D 5D 6D 3DGS AI AGI AIGC AL AMR API AR ASR AUC AUROC AutoML BC BEV BLEU BN BO BP
    CAD CL CNN CoT ConvNet CPU CRF CT CV DAG DG DL DM DNA DNN DoF DP DPO DQN DRL DiT ECG EEG EHR
    ELBO EM ERM FFN FID FL FLOP fMRI FPS GAN GCN GD GLM GMM GNN GP GPU GRPO GRU GUI HDR HMM HOI ICA
    ICL ID IID IL IoU IR IRL KD KG KL kNN KV LDA LDM LiDAR LLM LM LMM LoRA LRM LSTM LVLM MAB MAE MAP
    mAP MARL MC MCMC MCTS MDP MI MIL ML MLE MLLM MLP MoE MPC MPNN MRF MRI MSE MT NAS NER NeRF NLG
    NLI NLP NLU NMT NN NP NTK OCR ODE OOD OT PAC PCA PDE PEFT PINN PLM POMDP PPO PSNR PTQ QA RAG
    ReLU RGB RGB-D RKHS RL RLHF RLVR RNA RNN ROUGE SAE SDE SDF SDP SfM SFT SGD SLAM SNN SNR SOTA
    SoTA SQL SR SSL SSM SVD SVM T2I T2V TD TTA TTS UCB UDA VAE VI ViT VLA VLM VQA VR XAI ANN RBM BNN
    EBM SVRG CVaR FTRL mIoU FedAvg PAC-Bayes GFlowNet AdaBoost""".split()
)
_CONFERENCES = frozenset("NeurIPS ICML ICLR CVPR COLT ACL EMNLP SemEval".split())
_MODELS_AND_TOOLS = frozenset(
    """Adam AdamW BERT RoBERTa CLIP ChatGPT GPT GPT-2 GPT-3 GPT-3.5 GPT-4 GPT-4o GPT-4V GPT-5 Claude
    Gemini LLaMA Llama Qwen T5 ResNet ResNet-50 U-Net UNet Transformer Mamba PyTorch TensorFlow JAX
    Python CUDA GitHub Wikipedia Twitter""".split()
)
_DATASETS = frozenset(
    """CIFAR CIFAR-10 CIFAR-100 CIFAR10 COCO MS-COCO ImageNet ImageNet-1K MNIST KITTI nuScenes
    ScanNet GLUE SQuAD GSM8K MMLU MuJoCo Atari D4RL Cityscapes PASCAL VOC WMT QM9""".split()
)
_PROPER_NOUNS = frozenset(
    """COVID-19 Bayes Bayesian Boolean Euclidean Fourier Gaussian Hessian Hilbert Langevin Laplacian
    Lipschitz Markov Nash Newton Riemannian Shapley Wasserstein Hamiltonian Lagrangian Dirichlet
    Poisson Pareto Thompson Gibbs Bellman Fisher Q-learning English Chinese German French Arabic
    Internet Web""".split()
)
SECTION_LABELS = frozenset(
    """BACKGROUND INTRODUCTION CONTEXT OBJECTIVE OBJECTIVES AIMS PURPOSE METHOD METHODS RESULTS
    FINDINGS DISCUSSION CONCLUSION CONCLUSIONS""".split()
)
_COMMON_WORDS = (
    SECTION_LABELS | _TECHNICAL_TERMS | _CONFERENCES | _MODELS_AND_TOOLS | _DATASETS | _PROPER_NOUNS
)
_COMMON_PHRASES = ("Monte Carlo", "Gaussian Splatting")

FUNCTION_WORDS = frozenset(
    """a an the this these that those our we it its in on of for to with without by from as at and
    or but not no is are be do does can if when while where what which how why who you your all more
    less than beyond towards toward via here however moreover furthermore finally first second thus
    hence also i ii iii iv each both such""".split()
)
ARTICLES = ("a", "an", "the")
AUTHORS_VOICE = ("we", "our", "paper")
# What any paper could call its contribution.
GENERIC_NOUNS = frozenset(
    """framework method approach technique architecture paradigm scheme strategy algorithm solution
    pipeline methodology module frameworks methods approaches techniques schemes
    strategies""".split()
)

_PLURAL_ENDING = re.compile(r"(?<=ss|sh|ch)(?<!cach)es$|(?<=x)es$|(?<!s)s$")


@cache
def ordinary_words() -> frozenset[str]:
    """The words of titles that are no names. `tests/training/ordinary_words.py` lists them."""
    return frozenset(WORDS_FILE.read_text(encoding="ascii").split())


def is_common(name: str) -> bool:
    """Whether the name belongs to the whole field, and so to no one paper."""
    singular = name.removesuffix("s")
    return name in _COMMON_WORDS or singular in _COMMON_WORDS or name in _COMMON_PHRASES


def is_coined(word: str) -> bool:
    """Whether it is spelled as no ordinary word is: BERT, cryoSplat, word2vec, π₀."""
    for part in word.split("-"):
        if has_inner_capital(part):
            return True
        mixes_letters_and_signs = not part.isalpha() and any(map(str.isalpha, part))
        if mixes_letters_and_signs:
            return True
    return False


def has_inner_capital(word: str) -> bool:
    rest = word[1:]
    return rest != rest.lower()


def capitalised(phrase: str) -> str:
    """Only an ordinary word gets a capital: not k-means, cryoSplat, p53 or ε-greedy."""
    first = phrase.partition(" ")[0].rstrip(",:")
    starts_like_word = first == "a" or first[:2].isalpha()
    if starts_like_word and first[0].isascii() and not is_coined(first.split("-")[0]):
        return phrase[0].upper() + phrase[1:]
    return phrase


def singular(word: str) -> str:
    """By the regular endings, so that of `bias` is no word. `plural` mends that."""
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    return _PLURAL_ENDING.sub("", word)


def plural(word: str) -> str:
    """Of a word in either number. A verb's third person is spelled alike."""
    word = singular(word)
    if re.search(r"[^aeiou]y$", word):
        return word.removesuffix("y") + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")
