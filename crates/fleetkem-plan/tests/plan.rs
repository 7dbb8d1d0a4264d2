//! The planner against the paper's totals, and against the library that runs its trees.

use fleetkem::internals::hqc as library;
use fleetkem_plan::{
    Error, Kernel, MAX_BITS, Method, Node, Timings, Tree, leaf_source, library_source,
};
use serde_json::Value;

fn lengths_split_by(tree: &Tree, method: Method) -> Vec<usize> {
    tree.distinct_nodes()
        .iter()
        .filter(|node| node.method == method)
        .map(|node| node.limbs)
        .collect()
}

#[test]
fn the_sweep_finds_the_papers_trees_totals_and_thresholds() {
    type Row = (u32, u64, u64, &'static [usize], &'static [usize]);
    let paper: [(usize, [Row; 2]); 3] = [
        (17669, [(14, 849, 5803, &[70], &[3]), (10_000, 840, 5929, &[70, 22], &[9, 3])]),
        (35851, [(2, 2517, 17212, &[141], &[3]), (10_000, 2298, 17692, &[141, 49, 47], &[9, 3])]),
        (
            57637,
            [
                (14, 4890, 36231, &[226, 77, 76, 74], &[3]),
                (10_000, 4800, 37531, &[226, 77, 76, 74, 26], &[9, 3]),
            ],
        ),
    ];
    for (bits, rows) in paper {
        let trees = Tree::sweep(bits, 1..=10_000).unwrap();
        assert_eq!(trees.len(), 2);
        assert_eq!([*trees[0].0.start(), *trees[1].0.start()], [1, rows[0].0 + 1]);
        for ((weights, tree), (last, products, xors, toom, thirds)) in trees.iter().zip(rows) {
            assert_eq!(
                (*weights.end(), tree.root().products, tree.root().xors),
                (last, products, xors)
            );
            assert_eq!(lengths_split_by(tree, Method::Toom3), toom);
            assert_eq!(lengths_split_by(tree, Method::Karatsuba3), thirds);
        }
    }
}

/// The paper's recurrence, written out apart from the planner, with Toom-3 wherever it is defined.
#[test]
fn no_length_has_a_cheaper_tree() {
    for weight in [1, 3, 14, 15, 100, 10_000] {
        let mut cost = vec![0, weight];
        for n in 2..=400 {
            let (c, h, k, f) = (&cost, n / 2, n / 3, n / 5);
            let mut options = vec![2 * c[n - h] + c[h] + 7 * h + 3 * (n % 2)];
            match n % 3 {
                _ if k == 0 => {}
                0 => options.push(6 * c[k] + 20 * k),
                1 => options.push(3 * c[k] + 3 * c[k + 1] + 20 * k + 8),
                _ => options.push(c[k] + 5 * c[k + 1] + 20 * k + 14),
            }
            match n % 3 {
                _ if n < 5 => {}
                0 => options.push(3 * c[k] + 2 * c[k + 2] + 38 * k + 18),
                1 => options.push(c[k - 1] + 2 * c[k + 1] + 2 * c[k + 2] + 38 * k + 22),
                _ => options.push(c[k] + 2 * c[k + 1] + 2 * c[k + 2] + 38 * k + 32),
            }
            options.extend((n % 5 == 0).then(|| 15 * c[f] + 80 * f));
            cost.push(options.into_iter().min().unwrap());
            assert_eq!(
                Tree::weighted(256 * n, weight as f64).unwrap().cost(),
                cost[n] as f64,
                "{n} limbs"
            );
        }
    }
}

#[test]
fn the_librarys_files_are_what_the_generator_writes() {
    let checked_in = [
        include_str!("../../fleetkem/src/backend/carryless/trees.rs"),
        include_str!("../../fleetkem/src/hqc/gf2x/shapes.rs"),
    ];
    let written = [library_source, leaf_source].map(|source| source(&Timings::library()));
    assert!(written == checked_in, "run the `generate` example");
}

#[test]
fn the_library_takes_the_planned_step_at_every_node() {
    for kernel in library::every_cpu().map(library::Carryless::on) {
        let planned = Kernel::from_name(kernel.name()).unwrap();
        for bits in [1, 12323, 17669, 24659, 35851, 40973, 57637, 65537, 200_000, MAX_BITS] {
            for node in Tree::measured(bits, planned, &Timings::library()).unwrap().distinct_nodes()
            {
                let library::MethodTables { lone, pairs, fours } = kernel.tables();
                let table = [Some(lone), pairs, fours][node.lanes / 2].unwrap();
                assert_eq!(format!("{:?}", table.method(node.limbs)), format!("{:?}", node.method));
            }
        }
    }
}

/// Timings in which only `cheap` steps cost little.
fn timings(cheap: Method) -> String {
    let rows = |kernel| {
        let methods = [Method::Karatsuba2, Method::Karatsuba3, Method::Karatsuba5, Method::Toom3];
        let steps = methods.map(|method| {
            format!("{kernel} {} {} 1\n", method.name(), if method == cheap { 0 } else { 9999 })
        });
        format!("{kernel} leaf 1 2 3 4 5 6 7 # a comment\n{}", steps.concat())
    };
    ["portable", "pclmulqdq", "vpclmulqdq", "vpclmulqdq-pairs"].map(rows).concat()
}

#[test]
fn timings_decide_the_method() {
    for method in [Method::Karatsuba2, Method::Karatsuba3, Method::Karatsuba5, Method::Toom3] {
        let tree =
            Tree::measured(15 * 128, Kernel::Pclmul, &timings(method).parse().unwrap()).unwrap();
        assert_eq!(tree.root().method, method);
    }
    // Two pairs of products and a lone one, and the step itself.
    let tree = Tree::measured(15 * 128, Kernel::Vpclmul, &timings(Method::Toom3).parse().unwrap())
        .unwrap();
    let calls: Vec<_> =
        tree.root().children.iter().map(|node| (node.count, node.limbs, node.paired)).collect();
    assert_eq!(
        (calls, tree.cost()),
        (vec![(1, 7, true), (1, 5, true), (1, 5, false)], 7.0 + 5.0 + 5.0 + 15.0)
    );
}

#[test]
fn bad_input_is_an_error() {
    for bits in [0, MAX_BITS + 1, usize::MAX] {
        assert_eq!(Tree::weighted(bits, 1.0).unwrap_err(), Error::Length);
        assert_eq!(
            Tree::measured(bits, Kernel::Portable, &Timings::library()).unwrap_err(),
            Error::Length
        );
    }
    for weight in [0.0, -1.0, 2e9, f64::NAN, f64::INFINITY] {
        assert_eq!(Tree::weighted(1, weight).unwrap_err(), Error::Weight);
    }
    assert_eq!(Tree::sweep(1, 1..=u32::MAX).unwrap_err(), Error::Weight);
    let good = timings(Method::Toom3);
    for bad in [
        String::new(),
        good.repeat(2),
        good.replace("0 1", "0"),
        good.replace("0 1", "0 nan"),
        good.replace("1 2 3 4 5 6 7", ""),
    ] {
        assert!(matches!(bad.parse::<Timings>(), Err(Error::Timings(_))));
    }
}

#[test]
fn every_format_shows_the_whole_tree() {
    fn leaves(node: &Value) -> u64 {
        let children = node["children"].as_array().unwrap();
        children
            .iter()
            .map(|child| child["count"].as_u64().unwrap() * leaves(child))
            .sum::<u64>()
            .max(1)
    }
    let tree = Tree::weighted(40973, 20.0).unwrap();
    let object: Value = serde_json::from_str(&tree.to_json()).unwrap();
    assert_eq!(object["products"], leaves(&object["tree"]));
    let (text, dot) = (tree.to_string(), tree.to_dot());
    for Node { limbs, children, .. } in tree.distinct_nodes() {
        assert!(text.contains(&format!("{limbs} limb")));
        assert!(
            children.iter().all(|child| dot.contains(&format!("n{limbs} -> n{} ", child.limbs)))
        );
    }
}
