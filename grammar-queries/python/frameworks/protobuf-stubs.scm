; in: **/*_pb2.pyi

; The compiler writes these without a banner.
((module) @also (#set! is generated))
