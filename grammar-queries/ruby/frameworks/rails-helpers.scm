; in: **/app/helpers/**/*.rb

; Every view has the methods of all helper modules.
((module body: (_ (method name: (_) @key @provides))) (#set! channel "helper"))
