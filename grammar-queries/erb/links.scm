; The forms that `grammar-queries/templates/erb.toml` makes up.

((call method: (_) @_made arguments: (_ . (string) @method . (string) @path)) @requests (#eq? @_made "__request") (#set! channel "http"))
