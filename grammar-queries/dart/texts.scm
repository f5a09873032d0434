; Texts that are put together, from which the addresses of requests are spelled out.

(template_substitution (_) @item) @text
