"""What can be learned from a search function without running it."""

import ast
import dis
import inspect
import re
import sysconfig
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..errors import GameTreeError, brief
from ..games.protocol import Search

PACKAGE = __name__.partition(".")[0]
MEMO_NAMES = "memo|cache|table|tt"
LIBRARIES = ("<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
WRITES = {dis.opmap[name] for name in ("STORE_GLOBAL", "STORE_ATTR")}


def plain_function(search: Any) -> FunctionType | None:
    """The Python function behind a cache, a decorator, a partial or a method."""
    inner = [getattr(search, name, None) for name in ("__wrapped__", "__func__", "func")]
    if isinstance(search, FunctionType) and takes_only_stars(search.__code__):
        inner += inspect.getclosurevars(search).nonlocals.values()  # a decorator without @wraps
    for each in filter(callable, inner) if callable(search) else ():
        if each is not search and (found := plain_function(each)):
            return found
    return search if isinstance(search, FunctionType) else None


def may_search(callee: FunctionType, caller: FunctionType) -> bool:
    """Is it one of our searches, or the user's own code? A library's is neither."""
    if callee.__module__ in (caller.__module__, f"{PACKAGE}.search"):
        return True
    is_ours = (callee.__module__ or "").startswith(PACKAGE)
    return not (is_ours or callee.__code__.co_filename.startswith(LIBRARIES))


def takes_only_stars(code: CodeType) -> bool:
    return not code.co_argcount and bool(code.co_flags & inspect.CO_VARARGS)


def codes_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_within(constant)


def names_used(code: CodeType) -> set[str]:
    return {name for part in codes_within(code) for name in part.co_names + part.co_freevars}


def sketch(code: CodeType) -> ast.AST:
    """For a function whose text is lost: what it loads, and what it does to that at once."""
    loads, uses = ["_", "_"], []
    for step in (step for part in codes_within(code) for step in dis.get_instructions(part)):
        name, (left, right) = step.opname, loads[-2:]
        if "FAST" in name and name.startswith("LOAD"):
            loads += step.argrepr.split(", ")
        elif name in ("LOAD_GLOBAL", "LOAD_DEREF"):
            loads.append(step.argval)
        elif name in ("LOAD_CONST", "LOAD_SMALL_INT") and isinstance(step.argval, int | str):
            loads.append(repr(step.argval))
        elif name in ("UNARY_NEGATIVE", "UNARY_NOT"):
            uses.append(f"{'not ' if 'NOT' in name else '-'}{right}")
        elif "JUMP" in name and name.endswith(("IF_TRUE", "IF_FALSE")):
            uses.append(f"if {right}:")
        elif name in ("COMPARE_OP", "BINARY_OP", "IS_OP"):
            uses.append(f"{left} {step.argrepr.removeprefix('bool').strip('()') or 'is'} {right}")
        if not name.startswith("LOAD") and name not in ("COPY", "TO_BOOL"):
            loads.append("_")  # a result, which is no variable's
    return ast.List([ast.Name(text) for text in loads + uses])


def in_loops(syntax: ast.AST) -> list[ast.AST]:
    loops = [node for node in ast.walk(syntax) if isinstance(node, ast.For | ast.While)]
    return list(dict.fromkeys(node for loop in loops for node in ast.walk(loop)))


def returned_names(syntax: ast.AST) -> list[str]:
    """The variables that a function returns, the last line's first."""
    returns = [node for node in ast.walk(syntax) if isinstance(node, ast.Return) and node.value]
    names = []
    for statement in sorted(returns, key=lambda node: -node.lineno):
        value = statement.value
        parts = [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]
        parts = list(value.elts) if isinstance(value, ast.Tuple) else parts
        names += [part.id for part in parts if isinstance(part, ast.Name)]
    return names


def running_names(syntax: ast.AST) -> list[str]:
    """Of the variables that it returns, those that its loop works on, if there are any."""
    looped = {node.id for node in in_loops(syntax) if isinstance(node, ast.Name)}
    returned = returned_names(syntax)
    return [name for name in returned if name in looped] or returned


def exit_tests(syntax: ast.AST) -> Iterator[list[str]]:
    """The tests that lead to a break or a return, word by word. A table's comes before the loop."""
    for node in in_loops(syntax) or ast.walk(syntax):
        if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Break | ast.Return):
            yield re.split(r"(\w+|[<>]=)", ast.unparse(node.test))


class Source:
    """The functions that make up one search, their text, and the conventions that they follow."""

    def __init__(self, search: Search) -> None:
        entry = plain_function(search)
        if entry is None:
            raise GameTreeError(
                f"The search must be a function, such as alphabeta, not {brief(search)}. "
                "Give it first and without brackets: record(alphabeta, game)."
            )
        self.entry = entry
        self.owner = getattr(search, "__self__", None)
        self.outside: list[Any] = [search]  # all that the functions name outside themselves
        self.calls: dict[CodeType, set[CodeType]] = {}
        self.follow(entry)
        self.codes = self.searching_codes()
        self.names = set().union(*map(names_used, self.calls))
        self.lines: list[str] = []
        self.rows: dict[CodeType, dict[int, int]] = {}  # line in its file -> line in `lines`
        self.syntax = {code: self.list_code(code) for code in self.codes}
        # The code in one spelling and without comments, for telling its conventions.
        self.clues = "\n".join(map(ast.unparse, self.syntax.values()))
        self.returned = {code: returned_names(syntax) for code, syntax in self.syntax.items()}
        self.running = {code: running_names(syntax) for code, syntax in self.syntax.items()}
        self.exits = [test for syntax in self.syntax.values() for test in exit_tests(syntax)]

    def follow(self, function: FunctionType) -> None:
        """Note which function names which, from `function` onwards."""
        scope = dict(function.__globals__)
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # a variable that has no value yet
                scope[name] = cell.cell_contents
        if self.owner is not None:
            scope.update({name: getattr(self.owner, name, None) for name in dir(self.owner)})
        self.outside += function.__defaults__ or ()
        inner = [code for code in codes_within(function.__code__) if code.co_name[0] != "<"]
        self.calls.update({code: set() for code in [function.__code__, *inner]})
        for code in {function.__code__, *inner}:
            names = names_used(code)
            local = names | set(code.co_varnames + code.co_cellvars)
            self.calls[code] |= {
                other
                for other in inner
                if other is not function.__code__ and other.co_name in local
            }
            for thing in [scope[name] for name in sorted(names) if name in scope]:
                self.outside.append(thing)
                callee = plain_function(thing)
                if callee and may_search(callee, function):
                    self.calls[code].add(callee.__code__)
                    if callee.__code__ not in self.calls:
                        self.follow(callee)

    def reach(self, code: CodeType) -> set[CodeType]:
        found = list(self.calls[code])
        for callee in found:
            found += self.calls[callee].difference(found)
        return set(found)

    def is_recursive(self, code: CodeType) -> bool:
        return code in self.reach(code)

    def searching_codes(self) -> list[CodeType]:
        """The recursion and whatever leads into it. What the recursion merely calls is a helper."""
        codes = [self.entry.__code__]
        for code in codes:
            for callee in [other for other in self.calls if other in self.calls[code]]:
                onward = self.reach(callee)
                if self.is_recursive(code):
                    searches = code in onward
                else:
                    searches = any(map(self.is_recursive, onward))
                if searches and callee not in codes:
                    codes.append(callee)
        return codes

    def list_code(self, code: CodeType) -> ast.AST:
        """Add a function to the listing, less its docstring, and return its syntax tree."""
        try:
            lines, first = inspect.getsourcelines(code)
            text = textwrap.dedent("".join(lines))
            syntax: ast.AST = ast.parse(text).body[0]
        except (OSError, SyntaxError):
            first, syntax = code.co_firstlineno, sketch(code)
            text = f"# Python kept no source for {code.co_name}."
        docstring = range(0)
        if isinstance(syntax, ast.FunctionDef) and ast.get_docstring(syntax):
            docstring = range(syntax.body[0].lineno, (syntax.body[0].end_lineno or 0) + 1)
            del syntax.body[0]
        for outer, rows in self.rows.items():
            if code in codes_within(outer):
                self.rows[code] = rows
                return syntax
        self.lines += [""] * bool(self.lines)
        self.rows[code] = {}
        for number, line in enumerate(text.rstrip("\n").split("\n"), 1):
            if number not in docstring:
                self.lines.append(line)
                self.rows[code][first + number - 1] = len(self.lines)
        return syntax

    def cut_tests(self, alpha: str, beta: str) -> list[str]:
        """The tests on the window that end a loop early, as the code has them."""
        signs = {alpha: "α", beta: "β", ">=": "≥", "<=": "≤"}
        tests = [words for words in self.exits if alpha in words or beta in words]
        return list(dict.fromkeys("".join(signs.get(w, w) for w in words) for words in tests))

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def looks_like_negamax(self) -> bool:
        names = "|".join(re.escape(code.co_name) for code in self.codes)
        negates = re.search(rf"-({names})\(", self.clues)
        return bool(negates) or any("nega" in code.co_name.lower() for code in self.codes)

    @cached_property
    def has_depth(self) -> bool:
        """Might it stop short of the leaves on purpose?"""
        return bool(re.search(r"(?i)depth|\b(ply|plies|level|d|limit)\b", self.clues))

    @cached_property
    def deepens(self) -> bool:
        """Does it search the start over and over, in a loop over the depth?"""
        loop = r"(?i)\bfor (\w*depth\w*|d|ply|plies|limit) in |depth\w* \+= "
        return bool(re.search(loop, ast.unparse(self.syntax[self.entry.__code__])))

    @cached_property
    def keeps_table(self) -> bool:
        return bool(re.search(rf"(?i)\b({MEMO_NAMES})\b", self.clues))

    @cached_property
    def runs_backwards(self) -> bool:
        return bool(re.search(r"\breversed\b|::-1|range\(.*, -1, -1\)", self.clues))

    @property
    def caches(self) -> list[Any]:
        return [thing for thing in self.outside if hasattr(thing, "cache_clear")]

    @property
    def is_cached(self) -> bool:
        return bool(self.caches or self.names & {"cache", "lru_cache"})

    @property
    def is_repeatable(self) -> bool:
        """Would a second run go unnoticed? Not if it prints, or keeps anything between calls."""
        harmless = (FunctionType, ModuleType, type, int, float, str, tuple, type(None))
        if any(
            plain_function(thing) not in (thing, None) for thing in filter(callable, self.outside)
        ):
            return False  # a decorator may do anything
        opcodes = {op for code in self.calls for op in code.co_code[::2]}
        return not (opcodes & WRITES or self.names & {"print", "random"}) and all(
            isinstance(thing, harmless) or inspect.isbuiltin(thing) for thing in self.outside
        )
