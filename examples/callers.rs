//! Uses tql as a library: lists the callers of a symbol, with the calling lines.
//!
//! `cargo run --example callers -- FOLDER NAME`

use tql::answer::{Subject, Value};
use tql::engine::{Engine, Options, Request};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let (folder, name) = args.next().zip(args.next()).ok_or("usage: callers FOLDER NAME")?;

    let mut engine = Engine::open(folder, Options::default())?;
    // As an argument, the name stays a name whatever it holds.
    let request = Request { args: vec![("name".into(), name)], limit: Some(50), ..Request::query("#$name | callers") };
    for answer in engine.run(&request)? {
        for row in &answer.rows {
            if let (Subject::Symbol(caller), Some(Value::Place(call))) = (&row.subject, row.get("at")) {
                println!("{call}  in {}: {}", caller.qualified, call.text.trim());
            }
        }
        println!("{}", answer.summary);
        answer.notes.iter().for_each(|note| println!("note: {note}"));
    }
    Ok(())
}
