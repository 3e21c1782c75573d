"""What a template may do: read the values that it is given, and nothing else."""

from typing import Any

from jinja2 import (
    StrictUndefined,
    Template,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    nodes,
    pass_eval_context,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment

from editor.exchange.templates.escaping import Escaping
from editor.exchange.templates.filters import filters_for

_NEED_OTHER_FILES = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)


class _MissingKey(StrictUndefined):
    """A key that an object lacks. It is false in an `if`, and an error if it is printed."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class _Sandbox(ImmutableSandboxedEnvironment):
    """Lets a template ask about a missing key, and about the keys inside that one."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Jinja would prefer a method, so that a key named "items" or "values" could not be read.
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        if isinstance(obj, _MissingKey):
            return obj
        return _allowing_missing(super().getattr(obj, attribute), obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, _MissingKey):
            return obj
        return _allowing_missing(super().getitem(obj, argument), obj, argument)


def _allowing_missing(found: Any, owner: Any, key: Any) -> Any:
    # What the sandbox forbids is undefined too, but with another exception.
    if isinstance(found, Undefined) and found._undefined_exception is UndefinedError:
        return _MissingKey(obj=owner, name=key)
    return found


def compile_template(source: str, escaping: Escaping) -> Template:
    """Compiles a template for one kind of file. What it makes must go through `escaping.finish`."""
    sandbox = _Sandbox(
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        autoescape=escaping.is_html,
        # Asking for the context stops Jinja from escaping a constant before this has seen it.
        finalize=pass_eval_context(lambda _, value: escaping.printed(value)),
    )
    # The same puzzles must always give the same files.
    del sandbox.filters["random"], sandbox.globals["lipsum"]
    sandbox.filters.update(filters_for(escaping))

    tree = sandbox.parse(source)
    for statement in tree.find_all(_NEED_OTHER_FILES):
        message = "A template cannot include, import or extend another file. Keep it all in one"
        raise TemplateSyntaxError(message, statement.lineno)
    for literal in tree.find_all(nodes.TemplateData):
        literal.data = escaping.as_code(literal.data)
    return sandbox.from_string(tree)
