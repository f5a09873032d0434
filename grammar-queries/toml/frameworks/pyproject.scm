; in: **/pyproject.toml

((table . (_) @_table (pair (string) @key) @requests)
  (#match? @_table "scripts$|entry-points|plugins") (#set! channel "entry") (#set! key "^([\\w.]+):(\\w+)(?:\\.(\\w+))?") (#set! separator ".")
  (#set! spelled "$2") (#set! file "$1.py" "$1/__init__.py") (#set! via "$2" "$2.$3") (#set! edge references) (#set! is hidden entry))
