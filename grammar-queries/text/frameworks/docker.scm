; in: **/Dockerfile **/Dockerfile.* **/*.Dockerfile **/Containerfile **/Procfile

((_) @key @provides (#set! channel "setting") (#set! key "(?m)^(?:ENV|ARG) +([A-Z]\\w+)") (#set! spelled "$1") (#set! is verbatim))
; A server is pointed at an application.
((_) @key @requests
  (#set! channel "entry") (#set! key "(?:gunicorn|uvicorn|hypercorn|daphne|granian)\\b.*?\\b([a-z_][\\w.]*):([a-z_]\\w*)") (#set! separator ".")
  (#set! spelled "$2") (#set! file "$1.py" "$1/__init__.py") (#set! via "$2") (#set! edge references) (#set! is verbatim hidden entry))
