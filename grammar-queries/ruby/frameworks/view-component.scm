; in: **/app/components/**/*.rb

((class name: (_) @requests) (#set! channel "template") (#set! name "template") (#set! file "components/{class}.html.*") (#set! is hidden))
((class name: (_) @gives) (#set! is receiver hoisted))
