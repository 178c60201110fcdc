"""Kernels that only borrow their arrays: they allocate nothing and return only numbers.

numba otherwise counts references to every array of a tuple at every call, which makes a loop over small
helpers several times slower, and slower to compile.
"""

from typing import Any, cast

from commlab.jit import Function, kernel


def _with_options(function: Function, **options: bool) -> Function:
    dispatcher: Any = kernel(function)
    dispatcher.targetoptions.update(_nrt=False, no_cfunc_wrapper=True, **options)
    return cast(Function, dispatcher)


def borrowing_kernel(function: Function) -> Function:
    return _with_options(function)


def borrowing_helper(function: Function) -> Function:
    """Pasted into the kernels that call it. It cannot be called from Python."""
    return _with_options(function, forceinline=True, no_cpython_wrapper=True)
