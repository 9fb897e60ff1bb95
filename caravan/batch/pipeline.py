"""Compiling each rule only as far as LLVM's own code, so that all are optimised together, once.

Left to itself, numba optimises and assembles every function with all that it calls, and then again
within each caller. For rules that call one another ten deep, that is most of the wait.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

# The rules allocate nothing, so they need no reference counting; and no divisor of theirs can be 0.
OPTIONS = {"_nrt": False, "boundscheck": True, "error_model": "numpy", "no_rewrites": True}

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
_CALLED_FROM_OUTSIDE: set[str] = set()


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """Told that it sees every caller of a rule, LLVM makes the calls cheaper."""
        module = super()._get_module_for_linking()
        for function in module.functions:
            if not function.is_declaration and function.name not in _CALLED_FROM_OUTSIDE:
                function.linkage = "internal"
        return module


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Only the passes that plain rules need."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("rules")
        for each in _PASSES:
            passes.add_pass(each, each.__name__)
        passes.finalize()
        return [passes]


_CONTEXT = cpu_target.target_context
_RULES = _Unoptimised(_CONTEXT.codegen(), "rules")


@cache
def compile_rule(body: Callable[..., Any], arguments: tuple[Any, ...], inline: bool) -> Any:
    flags = compiler.Flags()
    cpu_target.options.parse_as_flags(flags, OPTIONS | {"nopython": True, "forceinline": inline})
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    return compiler.compile_extra(
        cpu_target.typing_context, _CONTEXT, body, arguments, None, flags, {}, _RULES, _Pipeline
    )


def call_rule(context: Any, builder: Any, compiled: Any, arguments: Any) -> Any:
    if context.active_code_library is not _RULES:
        context.add_linking_libs([_RULES])
        _CALLED_FROM_OUTSIDE.add(compiled.fndesc.mangled_name)
    return context.call_internal(builder, compiled.fndesc, compiled.signature, arguments)
