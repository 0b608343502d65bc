"""Sentence embeddings from an ONNX encoder. The model may be downloaded; the texts stay on this machine."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from topicproof.errors import InputError

_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_LONGEST = 256  # word pieces; what MiniLM was trained to read
_BATCH = 32


def _error(cause: str) -> InputError:
    return InputError(f"study.toml, themes.embeddings: {cause}")


def model_files(folder: Path, name: str) -> tuple[Path, Path]:
    """The encoder and its tokenizer, from a folder, else from the model hub's cache, else from the hub."""
    try:
        import onnxruntime  # noqa: F401
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise _error('embeddings need an extra. Install it with: pip install "topicproof[embeddings]"') from None
    local = folder / Path(name).expanduser()
    if local.is_dir():
        models = [local / file for file in _MODEL_FILES if (local / file).is_file()]
        if not models or not (local / "tokenizer.json").is_file():
            raise _error(f'the folder "{name}" must hold tokenizer.json, and model.onnx or onnx/model.onnx.')
        return models[0], local / "tokenizer.json"

    def fetched(file: str) -> Path:
        try:
            return Path(hf_hub_download(name, file, local_files_only=True))
        except FileNotFoundError:
            return Path(hf_hub_download(name, file))

    try:
        return fetched(_MODEL_FILES[0]), fetched("tokenizer.json")
    except Exception as error:  # The hub's client raises errors of several libraries.
        raise _error(
            f'"{name}" is no folder, and could not be downloaded as a model with {_MODEL_FILES[0]} '
            f'({type(error).__name__}). Name a folder, or a model such as "Xenova/all-MiniLM-L6-v2".'
        ) from None


@cache
def _encoder(model: Path, vocabulary: Path) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(str(vocabulary))
    except Exception as error:  # Neither library has an error class of its own.
        raise _error(f"the model cannot be loaded ({error}). Download it again.") from None
    tokenizer.padding, tokenizer.truncation = None, Truncation(_LONGEST)
    return session, tokenizer.compile()


def embed(files: tuple[Path, Path], texts: list[str]) -> NDArray[np.float32]:
    """A unit vector for each text: the mean of its word pieces. Batches hold one length, so nothing is padded."""
    session, tokenizer = _encoder(*files)
    pieces = [tokenizer.encode(text).ids for text in texts]
    lengths = np.array([len(ids) for ids in pieces])
    wanted = {one.name for one in session.get_inputs()}
    rows, means = [], []
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.split(alike, range(_BATCH, len(alike), _BATCH)):
            ids = np.array([pieces[row] for row in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            states = session.run(None, {name: inputs[name] for name in wanted})[0]
            rows.append(batch)
            means.append(states.mean(axis=1) if states.ndim == 3 else states)
    vectors = np.concatenate(means)[np.argsort(np.concatenate(rows))]
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
