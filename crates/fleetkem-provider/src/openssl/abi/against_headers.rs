//! Spells each declaration as a static assertion in C, and compiles those with OpenSSL's headers.

use std::ffi::CStr;
use std::fmt::Display;
use std::io::Write;
use std::process::{Command, Stdio};

const PRELUDE: &str = "
    #include <openssl/core_dispatch.h>
    #include <openssl/core_names.h>
    #include <openssl/core_object.h>
    #include <openssl/params.h>
    #include <openssl/pem.h>
    #include <openssl/prov_ssl.h>
    #include <stdint.h>
    #define SAME_TYPE __builtin_types_compatible_p
    typedef char c_char; typedef unsigned char c_uchar; typedef int c_int; typedef unsigned c_uint;
    typedef void c_void; typedef size_t usize; typedef uint32_t u32;
    typedef void (*any_function)(void);
";

/// C reads a type from the right: `*mut *const T` is `T const **`.
fn in_c(rust: &str) -> String {
    let words = rust.split(['*', ' ', '\n']).filter(|word| !word.is_empty()).rev();
    let spelled = words.map(|word| match word {
        "()" => "void",
        "mut" => "*",
        "const" => " const *",
        name => name,
    });
    spelled.collect()
}

fn claim(condition: String) -> String {
    format!("_Static_assert({condition}, {condition:?});\n")
}

pub fn size(name: &str, size: usize) -> String {
    claim(format!("sizeof({name}) == {size}"))
}

pub fn field(of: &str, name: &str, rust_type: &str, offset: usize) -> String {
    let has_type = format!("SAME_TYPE(__typeof__((({of} *)0)->{name}), {})", in_c(rust_type));
    claim(format!("offsetof({of}, {name}) == {offset} && {has_type}"))
}

pub fn number(name: &str, value: impl Display) -> String {
    claim(format!("{name} == {value}U"))
}

/// The names that come with ML-KEM are not in the headers before 3.5.
pub fn name(name: &str, value: &CStr) -> String {
    let claim = claim(format!("__builtin_strcmp({name}, {value:?}) == 0"));
    format!("#if defined({name}) || OPENSSL_VERSION_PREREQ(3, 5)\n{claim}#endif\n")
}

pub fn signature(name: &str, parameters: &[&str], result: &str) -> String {
    let parameters = Vec::from_iter(parameters.iter().copied().map(in_c)).join(", ");
    claim(format!("SAME_TYPE({name}, {}({parameters}))", in_c(result)))
}

pub fn function(name: &str, id: u32, parameters: &[&str], result: &str) -> String {
    number(&format!("OSSL_FUNC_{}", name.to_uppercase()), id)
        + &signature(&format!("OSSL_FUNC_{name}_fn"), parameters, result)
}

/// The compiler's errors, with the headers under `prefix`.
fn errors(prefix: &str, claims: &str) -> String {
    let mut compiler = Command::new("cc")
        .args(["-fsyntax-only", "-xc", "-", "-I", &format!("{prefix}/include")])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    compiler.stdin.take().unwrap().write_all([PRELUDE, claims].concat().as_bytes()).unwrap();
    String::from_utf8(compiler.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn every_declaration_is_that_of_the_headers() {
    assert_eq!(errors("/usr", &super::claims().concat()), "");
}

#[test]
#[ignore = "it needs the prefix of OpenSSL 3.5 in OPENSSL_3_5"]
fn every_declaration_is_that_of_openssl_3_5s_headers() {
    let prefix = std::env::var("OPENSSL_3_5").expect("OPENSSL_3_5 must be set");
    assert_eq!(errors(&prefix, &super::claims().concat()), "");
}

#[test]
fn a_wrong_declaration_is_caught() {
    for wrong in [
        function("keymgmt_has", 22, &["*const c_void", "c_int"], "c_int"),
        function("keymgmt_has", 21, &["*mut c_void", "c_int"], "c_int"),
        function("keymgmt_validate", 22, &["*const c_void", "c_int"], "c_int"),
        field("OSSL_PARAM", "data_type", "c_int", size_of::<usize>()),
        name("OSSL_PKEY_PARAM_PUB_KEY", c"priv"),
    ] {
        assert!(errors("/usr", &wrong).contains("static assertion failed"), "{wrong}");
    }
}
