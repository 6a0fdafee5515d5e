"""Extracts the definitions from a source file with tree-sitter. Each grammar is imported on first use."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

MAX_HEADING_BYTES = 160

# A @definition is listed. A @scope only qualifies the names inside it, and an @owner qualifies one method's name.
# The grammars' own tags.scm would miss enums, records and type aliases, and treat C's prototypes as definitions.
_PYTHON_QUERY = """
(class_definition name: (_) @name) @definition
(function_definition name: (_) @name) @definition
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @definition
(module (expression_statement (assignment left: (identifier) @name) @definition))
"""
_JAVASCRIPT_QUERY = """
(class_declaration name: (_) @name) @definition
(function_declaration name: (_) @name) @definition
(generator_function_declaration name: (_) @name) @definition
(method_definition name: (_) @name) @definition
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (class)]) @definition
(program (_ (variable_declarator name: (identifier) @name) @definition))
(export_statement (_ (variable_declarator name: (identifier) @name) @definition))
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)]) @definition
(assignment_expression
  left: (member_expression property: (_) @name) right: [(arrow_function) (function_expression)]) @definition
"""
_JAVASCRIPT_ONLY_QUERY = "(field_definition property: (_) @name value: (arrow_function)) @definition"
_TYPESCRIPT_ONLY_QUERY = """
(public_field_definition name: (_) @name value: (arrow_function)) @definition
(abstract_class_declaration name: (_) @name) @definition
(abstract_method_signature name: (_) @name) @definition
(interface_declaration name: (_) @name) @definition
(method_signature name: (_) @name) @definition
(function_signature name: (_) @name) @definition
(type_alias_declaration name: (_) @name) @definition
(enum_declaration name: (_) @name) @definition
(internal_module name: (_) @name) @definition
"""
_GO_QUERY = """
(function_declaration name: (_) @name) @definition
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])]))
  name: (_) @name) @definition
(method_elem name: (_) @name) @definition
(type_spec name: (_) @name) @definition
(type_alias name: (_) @name) @definition
(source_file (const_declaration (const_spec (identifier) @name) @definition))
(source_file (var_declaration (var_spec (identifier) @name) @definition))
(source_file (var_declaration (var_spec_list (var_spec (identifier) @name) @definition)))
"""
_RUST_QUERY = """
(function_item name: (_) @name) @definition
(function_signature_item name: (_) @name) @definition
(struct_item name: (_) @name) @definition
(enum_item name: (_) @name) @definition
(union_item name: (_) @name) @definition
(trait_item name: (_) @name) @definition
(type_item name: (_) @name) @definition
(const_item name: (_) @name) @definition
(static_item name: (_) @name) @definition
(mod_item name: (_) @name) @definition
(macro_definition name: (_) @name) @definition
(impl_item type: [(type_identifier) @name (generic_type type: (_) @name)]) @scope
"""
_JAVA_QUERY = """
(class_declaration name: (_) @name) @definition
(interface_declaration name: (_) @name) @definition
(enum_declaration name: (_) @name) @definition
(record_declaration name: (_) @name) @definition
(annotation_type_declaration name: (_) @name) @definition
(method_declaration name: (_) @name) @definition
(constructor_declaration name: (_) @name) @definition
"""
_C_QUERY = """
(function_definition declarator: [
  (function_declarator declarator: (identifier) @name)
  (pointer_declarator (function_declarator declarator: (identifier) @name))
  (pointer_declarator (pointer_declarator (function_declarator declarator: (identifier) @name)))]) @definition
(struct_specifier name: (_) @name body: (_)) @definition
(union_specifier name: (_) @name body: (_)) @definition
(enum_specifier name: (_) @name body: (_)) @definition
(type_definition declarator: [
  (type_identifier) @name (pointer_declarator (type_identifier) @name)
  (function_declarator (parenthesized_declarator (pointer_declarator (type_identifier) @name)))]) @definition
(preproc_def name: (_) @name) @definition
(preproc_function_def name: (_) @name) @definition
"""


class Grammar(NamedTuple):
    """A language: `tree_sitter_<package>.<function_name>()` loads it, and `query` finds its definitions."""

    package: str
    query: str
    function_name: str = "language"


GRAMMARS_BY_SUFFIX = {
    suffix: grammar
    for suffixes, grammar in {
        ".py .pyi": Grammar("python", _PYTHON_QUERY),
        ".js .jsx .mjs .cjs": Grammar("javascript", _JAVASCRIPT_QUERY + _JAVASCRIPT_ONLY_QUERY),
        ".ts .mts .cts": Grammar("typescript", _JAVASCRIPT_QUERY + _TYPESCRIPT_ONLY_QUERY, "language_typescript"),
        ".tsx": Grammar("typescript", _JAVASCRIPT_QUERY + _TYPESCRIPT_ONLY_QUERY, "language_tsx"),
        ".go": Grammar("go", _GO_QUERY),
        ".rs": Grammar("rust", _RUST_QUERY),
        ".java": Grammar("java", _JAVA_QUERY),
        ".c .h": Grammar("c", _C_QUERY),
    }.items()
    for suffix in suffixes.split()
}


class Symbol(NamedTuple):
    """A definition. Line numbers start at 1."""

    start_line: int
    end_line: int
    name: str
    """Qualified with the enclosing scopes, as in `Class.method`."""
    heading: str
    """The source line that has the name."""
    depth: int


class _Scope(NamedTuple):
    node: Node
    name_prefix: str
    child_depth: int


def parse_symbols(source: bytes, suffix: str) -> tuple[Symbol, ...]:
    """Return the definitions in `source`, in file order. `suffix` selects the language."""
    from tree_sitter import Parser, QueryCursor  # Not at the top: most steps never call Symbols.

    language, query = _load_grammar(GRAMMARS_BY_SUFFIX[suffix])
    matches = QueryCursor(query).matches(Parser(language).parse(source).root_node)
    # Two patterns can match one definition, which the offset of its name identifies.
    captures_by_offset = {captures["name"][0].start_byte: captures for _, captures in matches}
    symbols = []
    scopes: list[_Scope] = []
    for _, captures in sorted(captures_by_offset.items()):
        node = (captures.get("definition") or captures["scope"])[0]
        name_node = captures["name"][0]
        while scopes and not _contains_node(scopes[-1].node, node):
            scopes.pop()
        parent = scopes[-1] if scopes else _Scope(node, "", 0)
        name_parts = (source[part.start_byte : part.end_byte] for part in (*captures.get("owner", ()), name_node))
        name = parent.name_prefix + b".".join(name_parts).decode(errors="replace")
        depth = parent.child_depth
        if "definition" in captures:
            heading = _extract_heading(source, name_node)
            symbols.append(Symbol(name_node.start_point[0] + 1, node.end_point[0] + 1, name, heading, depth))
            depth += 1
        scopes.append(_Scope(node, f"{name}.", depth))
    return tuple(symbols)


def _extract_heading(source: bytes, name_node: Node) -> str:
    """Return the line that has `name_node`, or the part of a long line that surrounds it."""
    start = name_node.start_byte - min(name_node.start_point[1], MAX_HEADING_BYTES // 2)
    line = source[start : start + MAX_HEADING_BYTES].partition(b"\n")[0]
    return line.decode("utf-8-sig", "replace").strip()


def _contains_node(outer: Node, inner: Node) -> bool:
    return outer != inner and outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


@cache
def _load_grammar(grammar: Grammar) -> tuple[Language, Query]:
    from tree_sitter import Language, Query

    package = import_module(f"tree_sitter_{grammar.package}")
    language = Language(getattr(package, grammar.function_name)())
    return language, Query(language, grammar.query)
