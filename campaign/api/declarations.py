"""Declare a command once, on its typed method of `Campaign`.

The terminal's flags and help, the table's forms, the policy, staleness, placing and the reference all read these.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial, wraps
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Unpack, cast, get_args, get_origin, get_type_hints

from campaign.api.arguments import checked
from campaign.api.names import NameLookup
from campaign.play import policy
from campaign.play.policy import FACILITATOR, VIEWER, Grant
from campaign.play.versions import NOTHING, Part
from combat.effects import FATES, EffectRule
from combat.spelling import command_words

F = TypeVar("F", bound=Callable[..., Any])
# A write can be `placed` in the past, or has its own place and is only `weighed` against it, or stays `today`.
Past = Literal["placed", "weighed", "today"]
# While its scenario is being retried, a command is a `step` of that, concerns the standing `outcome`, or is `outside`.
InRetrial = Literal["step", "outcome", "outside"]
# The checks of a command that need only its thing, which is an id, or empty for none.
Guard = Callable[[NameLookup, str], object]

# The types of thing that each kind of parameter names.
THINGS = {
    "WHO": ("character", "faction"),
    "ASSET": ("asset",),
    "LIEN": ("lien",),
    "W": ("world",),
    "S": ("scenario",),
    "E": ("entry",),
    "THING": ("character", "faction", "asset", "lien", "world", "scenario"),
}
_EFFECT_KINDS = {"C": "WHO", "A": "ASSET", "L": "LIEN", "title": "TITLE", "fate": "FATE", "": ""}


class Param(NamedTuple):
    """What a person is told of a parameter. `kind` is the word for its value, such as WHO, ASSET, TEXT or N."""

    help: str
    kind: str = ""
    flag: str = ""  # if it is not the parameter's name; "on/off" for a switch with two spellings
    past: bool = False  # it reads or changes the past
    source: bool = False  # it names a file that the command reads, and so must not write over
    environment: str = ""  # a variable from which the terminal takes its default
    facilitators_only: bool = False
    label: str = ""  # on a form, if it is not the parameter's name
    choices: tuple[str, ...] = ()  # the only words that it takes, if its `kind` does not list them with bars
    cleared_by: str = ""  # in an edit, the parameter that takes away what this one gives


class Parameter(NamedTuple):
    """One parameter of a declared method. Without a `param` it is for Python alone."""

    name: str
    type: Any
    param: Param | None
    required: bool = False
    positional: bool = False
    default: Any = None

    @property
    def names_a_file(self) -> bool:
        """Whether it is a path, which only someone at the campaign's own computer may give."""
        takes_a_path = any((get_origin(each) or each) in (PathLike, Path) for each in (self.type, *get_args(self.type)))
        return takes_a_path or bool(self.param and (self.param.source or "FILE" in self.param.kind))


@dataclass
class Declaration:
    """All that is said of one method, which it decorates. Without an `example` it has no command in the terminal.

    The table offers a command for the thing that its first parameter names, unless a trial of it is refused.
    A trial can supply only text and a character, so a method that needs more gives its first checks as `guard`.
    """

    example: str | None = None
    _: KW_ONLY
    who: Grant = FACILITATOR  # any other lets every player call it, and the method checks whose a thing is
    past: Past | None = None  # None for one that writes no entry
    stale: Part = NOTHING  # the parts of its scenario that must be as they were `seen`
    retrial: InRetrial = "step"
    alone: bool = False  # it can't be part of a batch
    document: bool = False  # it prints something that can go to a file
    long: bool = False  # it may read the whole campaign, and so reads a snapshot
    everyday: bool = False  # the first screen of help explains it
    keywords: Mapping[str, Any] = field(default_factory=dict)  # the annotations of what its `**` takes
    on: tuple[str, ...] | None = None  # the types of thing that it is offered for, if not those of its `subject`
    guard: Guard | None = None  # asked before it is offered, in place of a trial of the method
    function: Callable[..., Any] = field(init=False)

    def __call__(self, method: F) -> F:
        DECLARED[method.__name__] = self.of(method)
        return cast(F, _guarded(self))

    def of(self, function: Callable[..., Any]) -> "Declaration":
        """Say which function is declared. By itself this serves for a command that only the terminal has."""
        self.function = function
        return self

    def grant_for(self, arguments: Mapping[str, Any]) -> Grant:
        """Say who may call it with these arguments. A facilitator's own parameter counts even if it is 0 or empty."""
        reserved = (p for p in self.parameters.values() if p.param and p.param.facilitators_only)
        return FACILITATOR if any(arguments.get(p.name, p.default) is not p.default for p in reserved) else self.who

    @cached_property
    def subject(self) -> Parameter | None:
        """The parameter that names the thing for which it is offered: the first that can, or else the first."""
        kinds = {kind for kind, types in THINGS.items() if set(types) >= set(self.types)}
        fitting = (p for p in self.parameters.values() if p.param and p.param.kind in kinds and not p.param.past)
        return next(chain(fitting, self.parameters.values())) if self.types else None

    @cached_property
    def types(self) -> tuple[str, ...]:
        """The types of thing for which it is offered."""
        first = next(iter(self.parameters.values()), None)
        named = THINGS.get(first.param.kind, ()) if first and first.param and first.positional else ()
        return named if self.on is None else self.on

    @property
    def needs_a_thing(self) -> bool:
        return bool(self.subject and self.subject.positional and self.subject.required)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def words(self) -> str:
        return command_words(self.name)

    @property
    def has_a_reader(self) -> bool:
        """Whether it only reads, and may do so as a player or the public."""
        return self.past is None and self.who is VIEWER

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """By name, without `self`, and with `**` spread into the keywords that it takes."""
        return {parameter.name: parameter for parameter in self._parameters()}

    def _parameters(self) -> Iterator[Parameter]:
        types = get_type_hints(self.function, include_extras=True)
        types.pop("return", None)
        for name, kind in types.items():
            each = self.signature.parameters[name]
            if each.kind is each.VAR_KEYWORD:
                spread = get_args(kind)[0].__annotations__ if get_origin(kind) is Unpack else self.keywords
                yield from (Parameter(keyword, *_split(annotation)) for keyword, annotation in spread.items())
            else:
                required = each.default is each.empty
                yield Parameter(name, *_split(kind), required, each.kind is not each.KEYWORD_ONLY, each.default)


def _split(annotation: Any) -> tuple[Any, Param | None]:
    if get_origin(annotation) is not Annotated:
        return annotation, None
    kind, said = get_args(annotation)
    return kind, _of_an_effect(said) if isinstance(said, EffectRule) else said


def _of_an_effect(rule: EffectRule) -> Param:
    return Param(rule.help, _EFFECT_KINDS[rule.takes], label=rule.label, choices=FATES * (rule.takes == "fate"))


# Every public method of `Campaign`, by its name.
DECLARED: dict[str, Declaration] = {}
# The method that is running in this thread.
RUNNING: ContextVar[Declaration] = ContextVar("running")

# Declare a method that writes an entry, one that writes none, or one that the terminal has no command for.
command = partial(Declaration, past="placed")
reading = partial(Declaration, who=VIEWER, document=True)
python_only = partial(Declaration, None)


def _guarded(declaration: Declaration) -> Callable[..., Any]:
    """Wrap a method, so that each call is held to the policy and each argument to its type."""

    @wraps(declaration.function)
    def call(*args: Any, **kwargs: Any) -> Any:
        bound = _bound(declaration, args, kwargs)
        if campaign := bound.arguments.get("self"):
            policy.check_grant(declaration.grant_for(bound.arguments | bound.kwargs), campaign._viewer)
            if declaration.alone:
                campaign._outside_a_batch(declaration.words)
            if declaration.past and not declaration.stale and "scenario" not in declaration.parameters:
                campaign._without_a_scenario()
        outer = RUNNING.set(declaration)
        try:
            return declaration.function(*bound.args, **bound.kwargs)
        finally:
            RUNNING.reset(outer)

    return call


def _bound(declaration: Declaration, args: tuple[Any, ...], kwargs: dict[str, Any]) -> inspect.BoundArguments:
    """Bind a call's arguments as their declared types."""
    try:
        bound = declaration.signature.bind(*args, **kwargs)
    except TypeError as error:
        raise TypeError(f"{declaration.name}(): {error}") from None

    def typed(name: str, value: Any) -> Any:
        if name not in declaration.parameters:
            raise TypeError(f"{declaration.name}(): unexpected keyword argument {name!r}")
        parameter = declaration.parameters[name]
        if value is None and parameter.default in (None, (), False) and parameter.type not in (int, float):
            return parameter.default  # None for a switch or a list says the same as leaving it out
        return checked(name, parameter.type, value)

    for name, value in bound.arguments.items():
        kind = declaration.signature.parameters[name].kind
        if kind is inspect.Parameter.VAR_KEYWORD:
            bound.arguments[name] = {key: typed(key, item) for key, item in value.items()}
        elif kind is inspect.Parameter.VAR_POSITIONAL:
            bound.arguments[name] = tuple(typed(name, item) for item in value)
        elif name in declaration.parameters:
            bound.arguments[name] = typed(name, value)
    return bound
