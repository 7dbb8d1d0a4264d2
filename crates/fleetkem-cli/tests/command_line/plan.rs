//! `fleetkem plan`. The planner's own tests check its trees.

use fleetkem::{Backend, gf2x};
use serde_json::Value;

use crate::folder::Folder;

fn plan(arguments: &str) -> String {
    Folder::new().ok(&format!("plan {arguments}"))
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&plan(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn a_weight_gives_the_papers_tree_in_each_format() {
    let object = json("--bits 57637 --weight 15");
    assert!(
        object["products"] == 4800 && object["xors"] == 37531 && object["tree"]["limbs"] == 226
    );
    assert!(
        plan("--bits 17669 --weight 14").contains("70 limbs: toom-3 (849 products, 5803 XORs)")
    );
    assert!(plan("--bits 17669 --weight 14.5 --dot").contains("n70 -> n25 [label=\"2\"]"));
}

#[test]
fn no_weight_gives_the_librarys_tree_for_the_back_end() {
    let kernel = fleetkem_plan::Kernel::from_name(gf2x::kernel_name(Backend::fastest()).unwrap());
    assert_eq!(json("--bits 12323")["kernel"], kernel.unwrap().name());
    assert_eq!(json("--bits 1048576 --backend portable")["kernel"], "portable");
}

#[test]
fn what_cannot_be_planned_is_refused_in_one_line() {
    for (arguments, status, message) in [
        ("--bits 1048577", 1, "from 1 to 1048576 bits"),
        ("--bits 18446744073709551615 --weight 3", 1, "from 1 to 1048576 bits"),
        ("--bits 0", 2, "from 1 to 1048576 bits"),
        ("--bits 9 --weight -1", 2, "--weight: the weight must be"),
        ("--bits 9 --weight nan", 2, "--weight: the weight must be"),
        ("--bits 9 --json --dot", 2, "cannot be used with"),
    ] {
        Folder::new().fails(status, &format!("plan {arguments}"), message);
    }
}
