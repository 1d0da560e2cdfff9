"""The words that announce environment variables, and the variables that many programs read and none owns."""

from __future__ import annotations

import re

from truedoc.text.regex import regex


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREFIXES_OF_OTHERS = _names(
    """
    XDG LC LD DYLD SSH SSL GIT GITHUB GH GITLAB CI JENKINS PYTHON PIP UV CONDA PYENV POETRY NPM NODE JAVA CARGO
    DOCKER KUBERNETES KUBE SLURM PBS OMPI MPI OMP MKL OPENBLAS CUDA CUDNN CUBLAS NCCL NVIDIA NVTE ROCM ROCR HIP
    ASCEND TPU XLA JAX TF TORCH PYTORCH TRITON HF HUGGINGFACE HUGGING TOKENIZERS WANDB MLFLOW
    AWS AZURE GOOGLE GCP GCLOUD OPENAI ANTHROPIC GEMINI OTEL SENTRY DD POSTGRES MYSQL JUPYTER PYTEST
    """
)
"""The first words of the variables of systems, tools, schedulers, accelerators and hosted services.

A library needs no entry if its variables start with its name: the project's imports and requirements show those.
"""

COMMON_VARIABLES = _names(
    """
    HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY NO_COLOR FORCE_COLOR VIRTUAL_ENV SOURCE_DATE_EPOCH REQUESTS_CA_BUNDLE
    CURL_CA_BUNDLE MASTER_ADDR MASTER_PORT WORLD_SIZE LOCAL_RANK LOCAL_WORLD_SIZE NODE_RANK TERM_PROGRAM
    """
)

ABOUT_ENVIRONMENT = regex(r"\benv(?:ironment\w*)?[\s_-]*var|\benvironment\b|^env\b|环境变量", re.IGNORECASE)
"""Searched for in the sentence around a name in capitals."""
VARIABLES_TITLE = regex(r"(?i)\benv\w*[\s_-]*var")
"""Searched for in the headings above such a name, and in the first column head of its table."""
VARIABLE_COLUMN = regex(r"(?i)^\W*(?:env|var(?:iable)?s?)\b")
"""A looser column head, which is enough for a name with the project's own prefix."""

_PLATFORM = (
    r"(?:platform|host(?:ing provider)?|scheduler|orchestrator|CI(?: \w+)?|kubernetes|k8s|docker(?: compose)?|heroku"
    r"|systemd|slurm|github actions|gitlab|jenkins|cloud run|lambda|sagemaker|vercel|netlify|read the docs|openshift)"
)
SET_BY_A_PLATFORM = regex(
    rf"(?i)\b{_PLATFORM}\s(?:(?:automatically|also|then)\s)?(?:sets|injects|defines|exports|provides|will\s(?:set|inject))\b"
    rf"|\b(?:set|injected|defined|exported|provided)\s(?:automatically\s|for you\s)?by\s(?:the\s|your\s)?{_PLATFORM}\b"
)
"""In the sentence around a variable that is there whether or not the project reads it."""
OF_A_SERVICE = regex(r"_(?:SERVICE_(?:HOST|PORT)|PORT_\d+_(?:TCP|UDP)(?:_ADDR|_PORT|_PROTO)?)$")
"""How the variables end that Kubernetes and Docker make of a service's name."""
