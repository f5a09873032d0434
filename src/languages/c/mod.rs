//! C, C++, Objective-C, CUDA and Metal: one family, whose files see each other through includes and the linker.

mod conditionals;
mod includes;
mod invocations;
mod macros;
mod metal;
mod method_macros;
mod objective;
mod tokens;
mod words;

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use self::tokens::{Sort, Token};
use super::rules::{
    Access, Calls, Constructors, Imports, Inference, Inheritance, Labels, Namespaces, Overloads, Prelude, Protocols,
    Rules, Scopes, Types,
};
use super::{Depth, Language};

const C_RULES: Rules = Rules {
    scopes: Scopes { textual_macros: true, out_of_line_members: true, ..Scopes::DEFAULT },
    namespaces: Namespaces { shared: true, nested: true, ..Namespaces::DEFAULT },
    imports: Imports { textual: true, unlisted: true, ..Imports::DEFAULT },
    types: Types { inference: Inference::Uniform, ..Types::DEFAULT },
    prelude: Prelude { packages: &["libc"], ..Prelude::DEFAULT },
    ..Rules::DEFAULT
};

const CPP_RULES: Rules = Rules {
    scopes: Scopes { implicit_this: true, ..C_RULES.scopes },
    inheritance: Inheritance { explicit_virtual: true, ..C_RULES.inheritance },
    calls: Calls {
        overloads: Overloads::Nearest,
        mangled_names: true,
        argument_dependent_lookup: true,
        ..C_RULES.calls
    },
    constructors: Constructors { named_after_class: true, converting: true, factories: true, ..C_RULES.constructors },
    prelude: Prelude { packages: &["std"], pointer_type: Some("pointer_"), ..C_RULES.prelude },
    protocols: Protocols { call: Some("operator()"), deref: Some("target_"), ..C_RULES.protocols },
    ..C_RULES
};

const OBJC_NAMESPACES: Namespaces = Namespaces { bridged: Some("swift"), ..C_RULES.namespaces };

pub static C: Language = Language {
    extensions: &["c", "h"],
    test_files: &["**/{test,tests}/**/*.{c,h}", "**/*_{test,tests,unittest}.c", "**/test[_-]*.c"],
    queries: &["c", "c-family"],
    rules: C_RULES,
    modules: &includes::Includes,
    prepare: |text| prepare(text, false),
    dialect,
    ..Language::new("c", grammar!("c", tree_sitter_c::LANGUAGE))
};

pub static CPP: Language = Language {
    family: "c",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "hh", "hxx", "h++", "inl", "ipp", "tpp", "tcc"],
    test_files: &[
        "**/{test,tests,unittests}/**/*.{cc,cpp,cxx,hh,hpp}",
        "**/*[_-]{test,tests,unittest}.{cc,cpp,cxx}",
        "**/test[_-]*.{cc,cpp,cxx}",
    ],
    queries: &["cpp", "c-family"],
    builtins: Some("cpp/builtins.hpp"),
    rules: CPP_RULES,
    modules: &includes::Includes,
    prepare: |text| prepare(text, true),
    ..Language::new("cpp", grammar!("cpp", tree_sitter_cpp::LANGUAGE))
};

pub static OBJC: Language = Language {
    family: "c",
    depth: Depth::Scope,
    extensions: &["m", "mm"],
    test_files: &["**/*Tests/**/*.{m,mm}", "**/*Tests.{m,mm}"],
    queries: &["objc", "c", "c-family"],
    rules: Rules {
        access: Access { enforced: true, ..C_RULES.access },
        scopes: Scopes { implicit_this: true, ..C_RULES.scopes },
        namespaces: OBJC_NAMESPACES,
        types: Types { inference: Inference::CommonSupertype, nominal: true, ..C_RULES.types },
        calls: Calls { overloads: Overloads::Inherited, labels: Labels::Methods, ..C_RULES.calls },
        constructors: Constructors { primary: true, unnameable: true, ..C_RULES.constructors },
        ..C_RULES
    },
    modules: &includes::Includes,
    prepare: |text| prepare(&method_macros::rewrite(text), false).into_owned().into(),
    dialect: |text| has_cpp(text).then_some(&OBJCPP),
    ..Language::new("objc", grammar!("objc", tree_sitter_objc::LANGUAGE))
};

/// Objective-C with C++ in it. It is read as C++.
pub static OBJCPP: Language = Language {
    family: "c",
    depth: Depth::Scope,
    extensions: &["mm"],
    test_files: OBJC.test_files,
    queries: &["objcpp", "cpp", "c-family"],
    builtins: Some("cpp/builtins.hpp"),
    rules: Rules { namespaces: OBJC_NAMESPACES, ..CPP_RULES },
    modules: &includes::Includes,
    prepare: prepare_objective,
    ..Language::new("objc", grammar!("cpp", tree_sitter_cpp::LANGUAGE))
};

pub static CUDA: Language = Language {
    family: "c",
    depth: Depth::Scope,
    extensions: &["cu", "cuh"],
    test_files: &["**/{test,tests}/**/*.{cu,cuh}", "**/*_test.cu"],
    queries: &["cpp", "c-family"],
    builtins: Some("cpp/builtins.hpp"),
    rules: CPP_RULES,
    modules: &includes::Includes,
    prepare: |text| prepare(text, true),
    ..Language::new("cuda", grammar!("cuda", tree_sitter_cuda::LANGUAGE))
};

pub static METAL: Language = Language {
    name: "metal",
    depth: Depth::Scope,
    extensions: &["metal"],
    test_files: &["**/*Tests/**/*.metal"],
    queries: &["metal", "cpp", "c-family"],
    rules: Rules { prelude: Prelude { packages: &["metal"], ..CPP_RULES.prelude }, ..CPP_RULES },
    prepare: |text| prepare(&metal::as_cpp(text), true).into_owned().into(),
    grammar: grammar!("metal", tree_sitter_cpp::LANGUAGE),
    ..CPP
};

/// Stands in for the preprocessor: what it would remove or expand is rewritten so that the grammar can read it.
fn prepare(text: &str, is_cpp: bool) -> Cow<'_, str> {
    let mut source = tokens::Source::new(text);
    let code = conditionals::flatten(&mut source, is_cpp);
    macros::rewrite(&mut source, &code, is_cpp);
    source.finish()
}

fn prepare_objective(text: &str) -> Cow<'_, str> {
    let text = method_macros::rewrite(text).replace("#import ", "#include");
    let mut source = tokens::Source::new(&text);
    let code = conditionals::flatten(&mut source, true);
    objective::rewrite(&mut source, &code);
    prepare(&source.finish(), true).into_owned().into()
}

/// A `.h` file is Objective-C, Metal or C++ if a line starts as only that can.
fn dialect(text: &str) -> Option<&'static Language> {
    static OBJC_LINE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m-u)^(@(interface|protocol|class) |#import )").expect("the pattern is valid"));
    match text {
        _ if OBJC_LINE.is_match(text) => Some(OBJC.dialect(text)),
        _ if text.contains("#include <metal_stdlib>") && METAL.has_grammar() => Some(&METAL),
        _ => has_cpp_line(text).then_some(&CPP),
    }
}

fn has_cpp(text: &str) -> bool {
    let is_cpp = |(first, second, third): (Token, Token, Token)| match first.text {
        "auto" | "static_cast" | "dynamic_cast" | "reinterpret_cast" | "const_cast" => true,
        _ => second.text == "::" && first.sort == Sort::Word && third.sort == Sort::Word && third.start == second.end(),
    };
    has_cpp_line(text) || tokens::tokens(text).tuple_windows().any(is_cpp)
}

fn has_cpp_line(text: &str) -> bool {
    static CPP_LINE: LazyLock<Regex> = LazyLock::new(|| {
        let starts = [
            r"(inline )?namespace( +[\w:]+)?\s*\{",
            r"class +\w[\w ]*\s*[{:;]",
            r"template *<",
            r"using +(namespace +\w+;|\w+ *=|\w*::)",
            r"(public|protected|private):\s*\n",
            r"(virtual|explicit|constexpr) +[\w~][\w :<>,*&()=]*[;{]",
            r"(const +)?std::\w",
            r"struct +\w+ *: *\w",
            r"# *include *<[a-z_]+>",
        ];
        Regex::new(&format!(r"(?-u)^({})", starts.join("|"))).expect("the pattern is valid")
    });
    // Trying the start of each line is quicker than a search through every byte.
    let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
    let mut lines = starts.map(|start| text[start..].trim_start_matches([' ', '\t']));
    lines.any(|line| CPP_LINE.is_match(line))
}
