; when: \b(CDLL|WinDLL|LoadLibrary|dlopen)\(
; ctypes and cffi: the members of a loaded library are C's functions.

((call function: (_) @_load) @requests (#match? @_load "(\\b(CDLL|WinDLL)|dll\\.LoadLibrary|ffi\\.dlopen)$") (#set! channel ffi) (#set! is alias))
