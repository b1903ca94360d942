"""MessagePack for segments and tracks, on the wire and in the object store."""

from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")


def _pack_array(array: np.ndarray) -> tuple[str, tuple[int, ...], bytes]:
    return array.dtype.str, array.shape, array.tobytes()


def _unpack_array(_type: type, packed: Any) -> np.ndarray:
    dtype, shape, data = packed
    return np.frombuffer(data, dtype).reshape(shape)


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_pack_array)


def decode(data: bytes | bytearray, as_type: type[T] | Any) -> T:
    """Arrays in the result are read-only. `as_type` may be a union of tagged structs."""
    return msgspec.msgpack.decode(data, type=as_type, dec_hook=_unpack_array)
