"""The values of Grep's `type` argument: ripgrep's names for common file types, and their aliases."""

from orchestrator.agent.tools.base import ToolError
from orchestrator.text import suggest_spelling, truncate_line

_PATTERNS_BY_TYPES = {
    "c": "*.c *.h *.H",
    "clojure": "*.clj *.cljc *.cljs *.cljx",
    "cmake": "*.cmake CMakeLists.txt",
    "config": "*.cfg *.conf *.config *.ini",
    "cpp": "*.C *.cc *.cpp *.cxx *.h *.H *.hh *.hpp *.hxx *.inl",
    "cs csharp": "*.cs",
    "css": "*.css *.scss",
    "csv": "*.csv",
    "cython": "*.pyx *.pxi *.pxd",
    "dart": "*.dart",
    "docker": "*Dockerfile*",
    "elixir": "*.ex *.eex *.exs *.heex",
    "erlang": "*.erl *.hrl",
    "go": "*.go",
    "gradle": "*.gradle *.gradle.kts",
    "graphql": "*.graphql *.graphqls",
    "h": "*.h *.hh *.hpp",
    "haskell": "*.hs *.lhs",
    "html": "*.htm *.html *.ejs",
    "java": "*.java *.jsp *.properties",
    "js javascript": "*.js *.jsx *.cjs *.mjs *.vue",
    "json": "*.json",
    "jsx": "*.jsx",
    "julia": "*.jl",
    "kotlin": "*.kt *.kts",
    "less": "*.less",
    "lua": "*.lua",
    "make": "[Mm]akefile [Mm]akefile.* GNUmakefile *.mk *.mak",
    "md markdown": "*.md *.markdown *.mdx",
    "nix": "*.nix",
    "objc": "*.h *.m",
    "ocaml": "*.ml *.mli",
    "perl": "*.pl *.pm *.t",
    "php": "*.php *.phtml",
    "protobuf proto": "*.proto",
    "py python": "*.py *.pyi",
    "r": "*.R *.r *.Rmd",
    "rst": "*.rst",
    "ruby rb": "*.rb *.rake *.gemspec Gemfile Rakefile",
    "rust rs": "*.rs",
    "sass": "*.sass *.scss",
    "scala": "*.scala *.sbt",
    "sh": "*.sh *.bash *.zsh *.ksh .bashrc .profile .zshrc",
    "sql": "*.sql *.psql",
    "svelte": "*.svelte",
    "swift": "*.swift",
    "tex": "*.tex *.sty *.cls *.bib",
    "tf": "*.tf *.tfvars",
    "toml": "*.toml Cargo.lock",
    "ts typescript": "*.ts *.tsx *.cts *.mts",
    "tsx": "*.tsx",
    "txt": "*.txt",
    "vue": "*.vue",
    "xml": "*.xml *.xsd *.xsl *.xslt *.dtd",
    "yaml yml": "*.yaml *.yml",
    "zig": "*.zig",
}
_PATTERNS_BY_TYPE = {name: patterns for names, patterns in _PATTERNS_BY_TYPES.items() for name in names.split()}


def list_type_patterns(file_type: str) -> list[str]:
    """Return the patterns of the file names of `file_type`, or raise ToolError."""
    if patterns := _PATTERNS_BY_TYPE.get(file_type.lower()):
        return patterns.split()
    hint = suggest_spelling(file_type, _PATTERNS_BY_TYPE)
    raise ToolError(f"type '{truncate_line(file_type)}' is unknown. {hint} For other files, use glob.")
