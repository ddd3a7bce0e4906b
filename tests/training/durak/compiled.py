"""Lets numba compile the bots' own model and features, so that training has no copy of them."""

from inspect import isfunction

from numba import types
from numba.extending import intrinsic, overload_method, register_jitable

from cardtable.games.durak.bots import features, model


@intrinsic
def _ones(context, value):
    return types.int64(types.int64), lambda context, builder, _, given: builder.ctpop(given[0])


@intrinsic
def _leading_zeros(context, value):
    def build(context, builder, _, given):
        return builder.ctlz(given[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


@overload_method(types.Integer, "bit_count")
def _bit_count(value):
    return lambda value: _ones(value)


@overload_method(types.Integer, "bit_length")
def _bit_length(value):
    return lambda value: 64 - _leading_zeros(value)


for module in (model, features):
    for function in vars(module).values():
        if isfunction(function) and function.__module__ == module.__name__:
            register_jitable(function)

__all__ = ["features", "model"]
