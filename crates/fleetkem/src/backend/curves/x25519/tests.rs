//! Each test runs on the model of the registers, and also on the real ones if this CPU has them.

extern crate std;

use core::array::from_fn;
use std::boxed::Box;
use std::vec::Vec;

use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};

use super::division::invert;
use super::field::{LOW_51, Loose, P, TIGHT_BOUND, Tight, below, decode};
use super::model::Model;
use super::*;

macro_rules! on_both {
    ($($test:ident),*) => {
        mod on_each_register {$(
            #[test]
            fn $test() {
                super::$test::<super::Model<8>>(());
                if let Some(cpu) = super::HasIfma::detect() {
                    super::$test::<super::Eight>(cpu);
                }
            }
        )*}
    };
}
on_both!(
    rfc_7748,
    random_points_on_the_curve_and_the_twist,
    small_order_and_non_canonical_points,
    the_field_at_its_bounds,
    inverses
);

const LADDERS: [Ladder; 2] = [Ladder::Narrow, Ladder::Wide];

/// Repeatable inputs.
struct Inputs(u64);

impl Inputs {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
        (self.0 ^ self.0 >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    }

    fn bytes(&mut self) -> Bytes {
        from_fn(|_| self.word() as u8)
    }

    /// Limbs below `bound`, most of them at an edge.
    fn extreme<V: Wide>(&mut self, cpu: V::Cpu, bound: u64) -> [V; 5] {
        let mut limb = |_| {
            let (near, any) = (self.word() % 40, self.word() % bound);
            let edges = [0, near, LOW_51 - near, LOW_51, 1 << 51, bound - 1 - near, bound - 1, any];
            edges[self.word() as usize % 8]
        };
        // The last lane has every limb at the bound.
        from_fn(|_| V::of(cpu, from_fn(|lane| if lane == 7 { bound - 1 } else { limb(lane) })))
    }
}

fn from_hex(text: &str) -> Bytes {
    hex::decode(text).unwrap().try_into().unwrap()
}

fn small(n: u8) -> Bytes {
    from_fn(|i| if i == 0 { n } else { 0 })
}

/// 2^255 − 256 + `low`, so that 0xed gives p.
fn near_p(low: u8) -> Bytes {
    let mut bytes = [0xff; 32];
    (bytes[0], bytes[31]) = (low, 0x7f);
    bytes
}

fn table_of<V: Wide>(cpu: V::Cpu, u: &Bytes) -> Option<Box<Table>> {
    let mut table = Box::new(Table::BLANK);
    table.fill::<V>(cpu, u).then_some(table)
}

/// By `graviola`, which refuses a result of zero. It cannot run on the oldest CPUs.
fn expected(scalar: &Bytes, u: &Bytes) -> Bytes {
    let by_dalek = curve25519_dalek::MontgomeryPoint(*u).mul_clamped(*scalar).0;
    if std::is_x86_feature_detected!("adx") {
        let secret = StaticPrivateKey::from_array(scalar).diffie_hellman(&PublicKey::from_array(u));
        assert_eq!(secret.map_or([0; 32], |secret| secret.0), by_dalek);
    }
    by_dalek
}

/// Checks both products of each scalar with the point `us` has for it, which `points` stands for.
#[track_caller]
fn check<V: Wide>(on: &On<V>, scalars: &[Bytes], points: Points, us: &[Bytes]) {
    let blank = || std::vec![[0xaa; 32]; scalars.len()];
    let (mut publics, mut secrets) = (blank(), blank());
    on.pair(scalars, points, &mut publics, &mut secrets);
    for (i, scalar) in scalars.iter().enumerate() {
        assert_eq!(publics[i], expected(scalar, &small(9)), "{scalar:x?}");
        assert_eq!(secrets[i], expected(scalar, &us[i]), "{scalar:x?} times {:x?}", us[i]);
    }
}

/// Checks one point with both lone ladders, and by its table alone and in a batch. Returns whether
/// it has a table.
fn check_point<V: Wide>(cpu: V::Cpu, scalars: &[Bytes], u: Bytes) -> bool {
    for ladder in LADDERS {
        check(&On::<V>(cpu, ladder), &scalars[..1], Points::Each(&[u]), &[u]);
    }
    let Some(table) = table_of::<V>(cpu, &u) else { return false };
    for scalars in [&scalars[..1], scalars] {
        check(&On::<V>(cpu, Ladder::Narrow), scalars, Points::Table(&table), &[u; LANES]);
    }
    true
}

fn rfc_7748<V: Wide>(cpu: V::Cpu) {
    let vectors = [
        // Section 5.2.
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        // Section 6.1: Alice's secret key, Bob's public key and their shared secret.
        "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
        "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    ];
    let [scalars, us, secrets] = from_fn(|part| from_fn(|i| from_hex(vectors[3 * i + part])));
    let alices = from_hex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
    for on in LADDERS.map(|ladder| On::<V>(cpu, ladder)) {
        // Three are a batch, and two are not.
        for count in [2, 3] {
            let mut out = [[0; 32]; 3];
            on.multiply(&scalars[..count], Points::Each(&us), &mut out[..count]);
            assert_eq!(out[..count], (secrets as [Bytes; 3])[..count]);
        }
        let mut out = [[0; 32]];
        on.multiply(&scalars[2..], Points::Table(&BASE), &mut out);
        assert_eq!(out, [alices]);
    }

    // Section 5.2's thousand iterations, with the ladders taking turns.
    let (mut k, mut u) = ([small(9)], [small(9)]);
    for i in 0..1000 {
        let last = k;
        On::<V>(cpu, LADDERS[i % 2]).multiply(&last, Points::Each(&u), &mut k);
        u = last;
    }
    assert_eq!(k, [from_hex("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51")]);
}

fn random_points_on_the_curve_and_the_twist<V: Wide>(cpu: V::Cpu) {
    let (inputs, mut tables) = (&mut Inputs(2), 0);
    for count in (1..=LANES).cycle().take(40) {
        let [scalars, us] = from_fn(|_| Vec::from_iter((0..count).map(|_| inputs.bytes())));
        check(&On::<V>(cpu, Ladder::Wide), &scalars, Points::Each(&us), &us);
        tables += usize::from(check_point::<V>(cpu, &scalars, us[0]));
    }
    assert!((10..30).contains(&tables), "half of all points are on the curve");
}

fn small_order_and_non_canonical_points<V: Wide>(cpu: V::Cpu) {
    let inputs = &mut Inputs(3);
    // Extreme digits, and 5ℓ − 1, which clamping keeps and which negates a point of order ℓ.
    let mut scalars = [0x00, 0xff, 0x77, 0x88, 0x99, 0x80, 0x08, 0x00].map(|byte| [byte; 32]);
    scalars[7] = from_hex("a023cdd083ef5bb82f10d62e59e15a6800000000000000000000000000000050");
    let order_8 = [
        from_hex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
        from_hex("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"),
    ];
    // 0, 1 and −1 have small order too. The points from p up are not canonical.
    let edges = [0, 1, 2, 9].map(small).into_iter().chain((0xeb..=0xff).map(near_p));
    for (i, mut u) in edges.chain(order_8).enumerate() {
        check_point::<V>(cpu, &scalars, u);
        scalars.rotate_left(1);
        // The top bit is ignored, and the point must not spoil the other lanes of a batch.
        u[31] |= 0x80;
        let us: [Bytes; LANES] = from_fn(|lane| if lane == i % LANES { u } else { inputs.bytes() });
        check(&On::<V>(cpu, Ladder::Wide), &scalars, Points::Each(&us), &us);
    }
    assert!(table_of::<V>(cpu, &near_p(0xec)).is_none(), "−1 is on the twist");
}

/// An element for schoolbook arithmetic.
type Plain = [u128; 5];

fn reduce(mut x: Plain) -> Plain {
    const LOW: u128 = LOW_51 as u128;
    while let Some(i) = x.iter().position(|&limb| limb > LOW) {
        x[(i + 1) % 5] += (x[i] >> 51) * if i == 4 { 19 } else { 1 };
        x[i] &= LOW;
    }
    if x[0] >= LOW - 18 && x[1..] == [LOW; 4] { [x[0] - (LOW - 18), 0, 0, 0, 0] } else { x }
}

fn product(a: Plain, b: Plain) -> Plain {
    let term = |i, k| a[i] * b[(k + 5 - i) % 5] * if i > k { 19 } else { 1 };
    reduce(from_fn(|k| (0..5).map(|i| term(i, k)).sum()))
}

fn plain<V: Wide>(limbs: [V; 5], lane: usize) -> Plain {
    limbs.map(|limb| limb.lanes()[lane].into())
}

/// Random points never come near these limbs.
fn the_field_at_its_bounds<V: Wide>(cpu: V::Cpu) {
    #[track_caller]
    fn expect<V: Wide>(limbs: [V; 5], bound: u64, value: impl Fn(usize) -> Plain) {
        assert!(below(&limbs, bound));
        for lane in 0..LANES {
            assert_eq!(reduce(plain(limbs, lane)), reduce(value(lane)));
        }
    }
    let inputs = &mut Inputs(4);
    for _ in 0..4000 {
        let [a, b] = from_fn(|_| Tight(inputs.extreme::<V>(cpu, TIGHT_BOUND)));
        let (x, y) = (|lane| plain(a.0, lane), |lane| plain(b.0, lane));
        expect((a * b).0, 1 << 59, |lane| product(x(lane), y(lane)));
        expect(a.mul_now(b).0, 1 << 59, |lane| product(x(lane), y(lane)));
        expect(a.square().0, 1 << 59, |lane| product(x(lane), x(lane)));
        let (canonical, is_zero) = (a.canonical().0, a.is_zero().lanes());
        for (lane, is_zero) in is_zero.into_iter().enumerate() {
            assert_eq!(plain(canonical, lane), reduce(x(lane)));
            assert_eq!(is_zero != 0, reduce(x(lane)) == [0; 5]);
        }

        let [any, sum, loose] =
            [u64::MAX, 1 << 62, 1 << 59].map(|bound| Loose(inputs.extreme::<V>(cpu, bound)));
        let (c, s) = ((1 << 19) - 1, |lane| plain(sum.0, lane));
        expect(any.carry().0, (1 << 51) + (1 << 18), |lane| plain(any.0, lane));
        expect(sum.scale(V::splat(cpu, c)).0, TIGHT_BOUND, |lane| s(lane).map(|s| s * c as u128));
        expect(a.mul_small_add(2 * c, sum).0, 1 << 63, |lane| {
            from_fn(|i| x(lane)[i] * 2 * c as u128 + s(lane)[i])
        });
        expect((loose.negate() + loose).0, 1 << 60, |_| [0; 5]);
    }
    assert_eq!(Tight::<V>::splat(cpu, P).is_zero().lanes(), [u64::MAX; LANES]);
}

fn inverses<V: Wide>(cpu: V::Cpu) {
    let inputs = &mut Inputs(5);
    let check = |x: Tight<V>| {
        let (x, inverse) = (reduce(plain(x.0, 0)), reduce(plain(invert(&x).0, 7)));
        match x {
            [0, 0, 0, 0, 0] => assert_eq!(inverse, x),
            _ => assert_eq!(product(x, inverse), [1, 0, 0, 0, 0], "{x:x?}"),
        }
    };
    check(Tight::small(cpu, 0));
    check(Tight::splat(cpu, P));
    for bit in 0..255 {
        let power = Tight::splat(cpu, from_fn(|i| u64::from(i == bit / 51) << (bit % 51)));
        check(power);
        check(power.loose().negate().carry());
    }
    for _ in 0..4000 {
        check(Tight(inputs.extreme(cpu, TIGHT_BOUND)));
        check(Tight::splat(cpu, decode(&inputs.bytes())));
    }
}

/// With `FLEETKEM_WRITE_TABLES=1`, this writes the file.
#[test]
fn the_base_table_is_that_of_the_base_point() {
    let table = table_of::<Model<8>>((), &small(9)).unwrap();
    if std::env::var_os("FLEETKEM_WRITE_TABLES").is_some() {
        let words = table.0.as_flattened().as_flattened().as_flattened();
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        return std::fs::write("src/backend/curves/x25519/base_table.bin", bytes).unwrap();
    }
    assert!(*table == BASE);
}

#[test]
fn only_a_core_of_512_bits_gets_the_wide_ladder() {
    let choice =
        |signature, flags| Ladder::by_cpuid(|leaf| if leaf == 1 { signature } else { flags });
    let (ice_lake, zen_4, zen_5) = (0x0006_06a6, 0x00a1_0f11, 0x00b0_0f21);
    assert_eq!(choice(ice_lake, u32::MAX), Ladder::Wide);
    assert_eq!(choice(zen_4, 0), Ladder::Narrow);
    assert_eq!(choice(zen_5, 0b0110), Ladder::Narrow);
    assert_eq!(choice(zen_5, 0b1010), Ladder::Wide);
    assert_eq!(choice(zen_5, 0b0010), Ladder::Wide);
}
