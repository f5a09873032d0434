; in: **/*_{controller,mailer}.rb

; An action renders the view of its name, within the layout of its controller's. Both see its instance variables.
((method name: (_) @key @requests) (#set! channel "template") (#set! suffix "Controller") (#set! file "views/{class}/{}.*") (#set! is hidden))
((class name: (_) @requests) (#set! channel "template") (#set! name "layout") (#set! suffix "Controller") (#set! file "layouts/{class}.*") (#set! is hidden))
((class name: (_) @gives) (#set! name "@*") (#set! is receiver hoisted))
