"""A hint to the processor, for loops that would otherwise wait for memory on large networks."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

# Networks with fewer nodes fit in the cache, where hints only cost time.
FEWEST_NODES = 30_000
LOOK_AHEAD = 20  # In turns of a loop.


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
    flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # For reading, into every cache level, as data.
    kind = ir.FunctionType(ir.VoidType(), [value.type for value in (address, *flags)])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *flags])
    return context.get_dummy_value()


def _typed(typing_context: Any, array: Any, index: Any) -> Any:
    return types.void(array, types.intp), _emit


# In a kernel, `prefetch(array, index)` starts loading that item. It changes nothing, and any index is safe.
prefetch: Any = intrinsic(_typed)
