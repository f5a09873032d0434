; in: **/setup.cfg

((_) @key @requests
  (#set! channel "entry") (#set! key "= *([a-z_][\\w.]*):(\\w+)") (#set! separator ".") (#set! spelled "$2")
  (#set! file "$1.py" "$1/__init__.py") (#set! via "$2") (#set! edge references) (#set! is verbatim hidden entry))
