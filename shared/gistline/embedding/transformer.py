"""Any sentence-transformers model, run by torch on the CPU or a GPU.

The library loads the model and runs its layers. Tokenizing and batching are done here, because
on a GPU they take longer than the layers do.
"""

import copy
import hashlib
import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gistline.compiled import Floats
from gistline.embedding.encoder import Device
from gistline.embedding.pieces import Pieces, Wrapping
from gistline.errors import DeviceError, GistlineError, ModelError, SettingError, import_extra
from gistline.text.texts import Texts

torch = import_extra("torch", "gpu")

_LEAST_COSINE = 0.999  # Of half precision to full.
_CHUNK = 2048  # Sentences. The next chunk is tokenized while the model works on this one.
_DEVICE_FAULTS = ("CUDA error", "CUDA driver error", "cuDNN error")  # They share no error type.
_PROBE = "Ferries resumed on Monday, after 3 days of storms"

log = logging.getLogger("gistline")


class Packing(NamedTuple):
    most_tokens: int
    most_padding: int  # Past this many wasted tokens, another call to the model is cheaper.


_PACKING = {"cpu": Packing(2048, 32), "cuda": Packing(65_536, 8192)}


class Transformer:
    is_parallel = True

    def __init__(self, source: str, device: Device) -> None:
        self._device = _choose(device)
        self._packing = _PACKING[self._device]
        self._model = model = _open(source, self._device)
        self._tokenizer = copy.deepcopy(
            getattr(model.tokenizer, "backend_tokenizer", model.tokenizer)
        )
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        if self._tokenizer.get_vocab_size() <= len(self._tokenizer.get_added_tokens_decoder()):
            raise ModelError(f"{source} lacks its tokenizer's files, so it would know no word")
        prompt = model.prompts.get(model.default_prompt_name) or ""
        self._sample = model.preprocess([_PROBE], prompt=prompt)
        self._lead, self._frame = self._find_frame(source)
        self.name = f"transformer-{_digest(model, self._sample['input_ids'].flatten().tolist())}"
        if self._device == "cuda":
            self.try_half_precision()

    def encode(self, texts: Texts) -> Floats:
        groups = [texts.sentences(text) for text in range(len(texts))]
        # A vector's last digits depend on its batch. On the CPU, each document is embedded alone,
        # so that every route gives the same result. A GPU would stand idle that way.
        if self._device == "cuda":
            groups = [list(chain(*groups))]
        vectors = np.concatenate(list(map(self.encode_sentences, groups)))
        if not np.isfinite(vectors).all():
            raise GistlineError("the encoder gave numbers that are not finite: try --device cpu")
        return vectors

    def encode_sentences(self, sentences: list[str]) -> Floats:
        chunks = [sentences[at : at + _CHUNK] for at in range(0, len(sentences), _CHUNK)]
        vectors = []
        with ThreadPoolExecutor(1) as tokenizing, torch.inference_mode():
            pieces = self._tokenize(chunks[0])
            for chunk in chunks[1:]:
                following = tokenizing.submit(self._tokenize, chunk)
                vectors.append(self._embed(pieces))
                pieces = following.result()
            return np.concatenate([*vectors, self._embed(pieces)])

    def try_half_precision(self) -> bool:
        """Go over to half precision, unless this model is one of those that overflow in it."""
        full, exact = self._model, self.encode_sentences([_PROBE])[0]
        self._model = copy.deepcopy(full).half()
        rounded = self.encode_sentences([_PROBE])[0]
        is_close = exact @ rounded >= _LEAST_COSINE * np.linalg.norm(exact) * np.linalg.norm(
            rounded
        )
        if not is_close:
            self._model = full
        return bool(is_close)

    def _find_frame(self, source: str) -> tuple[str, Wrapping]:
        """See what the library puts around a sentence. After a prompt, that may be a space too."""
        framed = self._sample["input_ids"].flatten().tolist()
        padding = getattr(self._model.tokenizer, "pad_token_id", None) or 0
        longest = int(min(self._model.max_seq_length or sys.maxsize, sys.maxsize))
        for lead in ("", " "):
            own = self._tokenizer.encode(lead + _PROBE, add_special_tokens=False).ids
            for at in range(len(framed)):
                if framed[at : at + len(own)] == own:
                    return lead, Wrapping(framed[:at], framed[at + len(own) :], padding, longest)
        raise ModelError(f"{source} rewrites its input, so it is not a sentence encoder")

    def _tokenize(self, sentences: list[str]) -> Pieces:
        led = [self._lead + sentence for sentence in sentences]
        encodings = self._tokenizer.encode_batch_fast(led, add_special_tokens=False)
        return Pieces.of([encoding.ids for encoding in encodings], self._frame)

    def _embed(self, pieces: Pieces) -> Floats:
        batches = list(pieces.packed(*self._packing))
        try:
            # Vectors stay on the device until the last batch, since fetching them waits for it.
            rows = torch.cat([self._run(pieces, batch) for batch in batches]).float().cpu().numpy()
        except RuntimeError as error:
            if str(error).startswith(_DEVICE_FAULTS):
                raise DeviceError(f"the GPU has failed: {str(error).splitlines()[0]}") from error
            raise
        return pieces.joined(rows[np.argsort(np.concatenate(batches))])

    def _run(self, pieces: Pieces, batch: list[int]) -> Any:
        """Return a batch's vectors. Where memory runs out, halve it, and those to come."""
        tokens, is_own = pieces.padded(batch, self._frame.padding)
        try:
            vectors = self._model(self._features(tokens, is_own))["sentence_embedding"]
            return vectors[:, : self._model.truncate_dim]
        except RuntimeError as error:
            # The CPU's allocator has no error type of its own.
            if not (isinstance(error, torch.OutOfMemoryError) or "allocate memory" in str(error)):
                raise
        if len(batch) == 1:
            raise GistlineError(f"the {self._device} has too little memory for even one sentence")
        most_tokens = min(self._packing.most_tokens, tokens.size // 2)
        self._packing = self._packing._replace(most_tokens=most_tokens)
        log.warning("Out of memory: going on with batches of %d tokens", most_tokens)
        middle = len(batch) // 2
        return torch.cat([self._run(pieces, batch[:middle]), self._run(pieces, batch[middle:])])

    def _features(self, tokens: np.ndarray, is_own: np.ndarray) -> dict[str, Any]:
        if "offsets" in self._sample:  # Static embeddings take their tokens end to end.
            lengths = is_own.sum(axis=1)
            arrays = {"input_ids": tokens[is_own], "offsets": lengths.cumsum() - lengths}
        else:
            arrays = {"input_ids": tokens, "attention_mask": is_own.astype(np.int64)}
        settings = {name: own for name, own in self._sample.items() if not torch.is_tensor(own)}
        return settings | {name: self._on_device(array) for name, array in arrays.items()}

    def _on_device(self, array: np.ndarray) -> Any:
        tensor = torch.from_numpy(array)
        return tensor if self._device == "cpu" else tensor.pin_memory().cuda(non_blocking=True)


def _choose(device: Device) -> str:
    has_cuda = device != "cpu" and torch.cuda.is_available()
    if device == "cuda" and not has_cuda:
        raise SettingError("the device is cuda, but torch finds no CUDA GPU: choose auto or cpu")
    return "cuda" if has_cuda else "cpu"


def _open(source: str, device: str) -> Any:
    library = import_extra("sentence_transformers", "gpu")
    bars = import_extra("transformers", "gpu").logging
    hides_bars = bars.is_progress_bar_enabled() and not sys.stderr.isatty()
    try:
        if hides_bars:
            bars.disable_progress_bar()
        return library.SentenceTransformer(source, device=device).float().eval()
    except Exception as error:  # The hub, the loaders and each file format have their own.
        cause = " ".join(str(error).split())
        what = "is no whole model" if Path(source).exists() else "is no folder, and the hub failed"
        raise ModelError(f"{source} {what}: {cause}") from error
    finally:
        if hides_bars:
            bars.enable_progress_bar()


def _digest(model: Any, probe_tokens: list[int]) -> str:
    """Name a model by what it holds, so that a copy of it, even in half precision, is the same."""
    weights = sorted(
        hashlib.sha256(tensor.detach().half().cpu().contiguous().numpy()).hexdigest()
        for tensor in model.parameters()
    )
    layers = [(type(layer).__name__, getattr(layer, "pooling_mode", None)) for layer in model]
    description = repr((weights, layers, probe_tokens, model.truncate_dim))
    return hashlib.sha256(description.encode()).hexdigest()[:8]
