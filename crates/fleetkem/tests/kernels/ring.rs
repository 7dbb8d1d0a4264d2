//! The public polynomial multiplier.

use common::{list, schoolbook, seeded_runner, vector_file};
use fleetkem::internals::Cpu;
use fleetkem::ring::Ring;
use fleetkem::{Error, Item};
use proptest::collection::vec;
use proptest::prelude::*;

const RINGS: [Ring; 4] = [Ring::Q3329N256, Ring::Q7681N256, Ring::Q12289N512, Ring::Q12289N1024];

fn assert_product(ring: Ring, a: &[i16], b: &[i16], expected: &[i16]) {
    let mut product = vec![-1; ring.n()];
    ring.multiply(a, b, &mut product).unwrap();
    assert_eq!(product, expected, "{ring:?}");
    for backend in Cpu::all().map(Cpu::backend) {
        product.fill(-1);
        ring.multiply_on(backend, a, b, &mut product).unwrap();
        assert_eq!(product, expected, "{ring:?} on {backend}");
    }
}

#[test]
fn any_words_multiply_as_in_the_schoolbook() {
    for ring in RINGS {
        let word =
            || prop_oneof![any::<i16>(), Just(i16::MIN), Just(i16::MAX), Just(ring.q() as i16 / 2)];
        let property = |(a, b): (Vec<i16>, Vec<i16>)| {
            assert_product(ring, &a, &b, &schoolbook(&a, &b, ring.q() as i16));
            Ok(())
        };
        seeded_runner(24).run(&(vec(word(), ring.n()), vec(word(), ring.n())), property).unwrap();
    }
}

#[test]
fn wrong_lengths_are_refused() {
    for ring in RINGS {
        for (operand, len) in
            (0..3).flat_map(|operand| [0, ring.n() - 1, ring.n() + 1].map(|len| (operand, len)))
        {
            let [a, b, mut product] =
                [0, 1, 2].map(|i| vec![7; if i == operand { len } else { ring.n() }]);
            let result = ring.multiply(&a, &b, &mut product);
            assert!(
                matches!(result, Err(Error::Length { item: Item::Polynomial, actual, .. }) if actual == len)
            );
            assert!(product.iter().all(|&x| x == 7));
        }
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_files_newhope() {
    for ring in [Ring::Q12289N512, Ring::Q12289N1024] {
        let file = vector_file(&format!("ntt-12289/newhope{}.json", ring.n()));
        for case in list(&file, "cases") {
            let [a, b, product] = ["a", "b", "product"]
                .map(|name| serde_json::from_value::<Vec<i16>>(case[name].clone()).unwrap());
            assert_product(ring, &a, &b, &product);
        }
    }
}
