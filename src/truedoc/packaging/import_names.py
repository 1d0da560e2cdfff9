"""Which modules a distribution gives, directly or through its own requirements, as far as its name tells."""

from __future__ import annotations

from truedoc.text.regex import regex


def _table(text: str) -> dict[str, list[str]]:
    return {key: names.split() for key, _, names in (row.strip().partition(": ") for row in text.split(";"))}


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Distributions whose modules can't be guessed from their names.
MODULES = _table(
    """pyyaml: yaml; pillow: pil; beautifulsoup4: bs4; scikit-learn: sklearn; scikit-image: skimage; attrs: attr;
    opencv-python: cv2; opencv-python-headless: cv2; opencv-contrib-python: cv2; protobuf: google; grpcio: grpc;
    grpcio-tools: grpc_tools; pyzmq: zmq; gitpython: git; pygithub: github; pycryptodome: crypto;
    biopython: bio; pycryptodomex: cryptodome; setuptools: pkg_resources distutils;
    matplotlib: mpl_toolkits pylab; pymupdf: fitz; nvidia-ml-py: pynvml; pymongo: bson gridfs; dnspython: dns;
    mysqlclient: mysqldb; pygobject: gi; wxpython: wx; djangorestframework: rest_framework;
    django-filter: django_filters; pywin32: win32api win32com win32con pythoncom; websocket-client: websocket;
    pytest: _pytest py; faiss-cpu: faiss; scikit-optimize: skopt; pydispatcher: pydispatch;
    markdown-it-py: markdown_it; pymdown-extensions: pymdownx; mkdocs-material: material; gdal: osgeo;
    pytables: tables; cffi: _cffi_backend; torch: functorch torchgen; dm-tree: tree; dm-haiku: haiku; pot: ot;
    pywavelets: pywt; paddlepaddle: paddle; ipython: ipython; tensorflow-cpu: tensorflow;
    llama-cpp-python: llama_cpp; vtk: vtkmodules; django-cors-headers: corsheaders; z3-solver: z3;
    pyopengl: opengl; apache-airflow: airflow; pyshp: shapefile"""
)

# What popular distributions bring along.
BROUGHT = _table(
    """flask: werkzeug itsdangerous blinker; fastapi: starlette pydantic pydantic_core anyio;
    boto3: botocore jmespath; pydantic: pydantic_core annotated_types typing_inspection;
    autodoc-pydantic: pydantic pydantic_core pydantic_settings;
    torch: sympy networkx filelock fsspec triton mpmath; torchvision: torch pil; torchaudio: torch;
    jax: jaxlib ml_dtypes; transformers: huggingface_hub tokenizers safetensors regex filelock;
    datasets: pyarrow huggingface_hub fsspec dill; accelerate: torch psutil safetensors huggingface_hub;
    lightning: torch torchmetrics pytorch_lightning; flax: jax optax; pytorch-lightning: torch torchmetrics;
    tensorflow: keras absl google grpc h5py tensorboard; matplotlib: pil cycler;
    scikit-learn: joblib threadpoolctl; httpx: httpcore anyio h11 sniffio; aiohttp: yarl multidict;
    django: asgiref sqlparse; celery: kombu billiard; twisted: zope; typer: rich; numba: llvmlite;
    dask: toolz cloudpickle fsspec; pytest: pluggy; myst-parser: yaml markdown_it;
    myst-nb: yaml ipython nbformat sqlalchemy traitlets; ipykernel: ipython tornado zmq;
    nbsphinx: nbformat nbconvert traitlets bs4 jsonschema; ipython: traitlets prompt_toolkit; furo: bs4;
    geopandas: shapely; pydata-sphinx-theme: bs4; sphinx-book-theme: bs4; sphinx-gallery: pil;
    sphinx-autoapi: yaml astroid; numpydoc: tabulate; sphinx-click: click; recommonmark: commonmark;
    mkdocs: yaml click markdown dateutil; sphinx-autobuild: starlette"""
)

# Sphinx's own requirements, and what nearly any environment ends up with.
UBIQUITOUS = _names(
    """sphinx sphinxcontrib docutils jinja2 markupsafe pygments babel alabaster imagesize snowballstemmer
    requests urllib3 idna certifi charset_normalizer packaging typing_extensions setuptools pkg_resources
    distutils pip wheel importlib_metadata zipp tomli colorama"""
)

# What so many libraries require that any unfamiliar one may bring it.
COMMON = _names(
    """numpy scipy pandas matplotlib pil yaml six attr attrs click tqdm dateutil pytz platformdirs
    pydantic cryptography cffi google anyio httpx rich wrapt decorator filelock jsonschema pyparsing
    importlib_resources toml exceptiongroup psutil lxml joblib"""
)

_SELF_CONTAINED = regex(
    r"sphinx.*|.*-sphinx-themes?|furo|myst-parser|recommonmark|numpydoc|docutils|pyyaml|msgpack|numpy|packaging|psutil"
    r"|py-cpuinfo|tqdm|click|attrs|six|pillow|lxml|requests|typing-extensions|setuptools|wheel|pip|uv|tox"
)


def modules_of(distribution: str) -> set[str]:
    """The modules that a distribution may provide, in lower case. Too many can only keep a finding back."""
    words = distribution.split("-")
    bare = [word for word in words if word not in {"python", "python3", "py", "django"}] or words
    guesses = {"_".join(words), "".join(words), "_".join(bare), "".join(bare), bare[0].rstrip("0123456789"), bare[0]}
    guesses |= {guess.removeprefix("py") for guess in guesses} | {guess.removesuffix("py") for guess in guesses}
    return guesses | set(MODULES.get(distribution, ()))


def resembles(distribution: str, module: str) -> bool:
    """Whether one name is part of the other, as `torch` is of `pytorch-nightly`."""
    if distribution.startswith(("sphinx", "mkdocs", "types-", "pytest-")):
        return False
    return len(module) > 2 and module.replace("_", "") in distribution.replace("-", "")


def may_bring_anything(distribution: str) -> bool:
    """Whether a distribution may require others that aren't known. Only a few are known not to."""
    return not _SELF_CONTAINED.fullmatch(distribution)
