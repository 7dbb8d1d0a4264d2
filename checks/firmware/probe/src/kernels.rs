//! Each kernel alone, for every ring, coding and distribution that an algorithm uses.

use fleetkem::internals::coding::{
    Binomial, Coding, Exact, Fields, Lifted, Message, Noise, Rounded, Ternary,
};
use fleetkem::internals::poly::{N, Poly};
use fleetkem::internals::rings::{Ring3329, Ring7681, Ring7681Truncated};
use fleetkem::internals::{
    CodingKernels, KeccakKernels, KeccakState, RingKernels, Sm3Block, Sm3Chain, Sm3Kernels,
};

use crate::{BACKEND, export};

export! { "hash" =>
    "permute": |state: &mut KeccakState| { BACKEND.permute(state) }
    "xor_in": |state: &mut KeccakState, offset: usize, bytes: &[u8; 200], len: usize| {
        BACKEND.xor_in(state, offset, &bytes[..len])
    }
    "read_out": |state: &KeccakState, offset: usize, out: &mut [u8; 200], len: usize| {
        BACKEND.read_out(state, offset, &mut out[..len])
    }
    "sm3_compress": |chain: &mut Sm3Chain, block: &Sm3Block| { BACKEND.sm3_compress(chain, block) }
}

macro_rules! rings {
    ($($name:literal $R:ty;)*) => {$(export! { concat!("ring:", $name) =>
        "ntt": |f: &mut Poly| { BACKEND.ntt::<$R, N>(f) }
        "inverse_ntt": |f: &mut Poly| { BACKEND.inverse_ntt::<$R, N>(f) }
        "multiply_add": |sum: &mut Poly, a: &[Poly; 5], b: &[Poly; 5], terms: usize| {
            BACKEND.multiply_add::<$R, N>(sum, &a[..terms], &b[..terms])
        }
        "cancel_factor": |f: &mut Poly| { BACKEND.cancel_factor::<$R>(f) }
        "reduce": |f: &mut Poly| { BACKEND.reduce::<$R, N>(f) }
    })*};
}
rings! {
    "3329:7" Ring3329;
    "7681:7" Ring7681Truncated;
    "7681:8" Ring7681;
}

macro_rules! codings {
    ($($name:literal $R:ty, $C:ty;)*) => {$(export! { concat!("coding:", $name) =>
        "encode": |f: &Poly, out: &mut [u8; <$C>::LEN]| { BACKEND.encode::<$R, $C>(f, out) }
        "decode": |bytes: &[u8; <$C>::LEN], f: &mut Poly| { BACKEND.decode::<$R, $C>(bytes, f) }
        "exceeds": |bytes: &[u8; <$C>::LEN], largest: i16| -> u32 {
            BACKEND.exceeds::<$C>(bytes, largest)
        }
    })*};
}
codings! {
    "3329:exact:12" Ring3329, Exact<12>;
    "3329:rounded:10" Ring3329, Rounded<10>;
    "3329:rounded:11" Ring3329, Rounded<11>;
    "7681:exact:13" Ring7681, Exact<13>;
    "7681:rounded:9" Ring7681, Rounded<9>;
    "7681:rounded:10" Ring7681, Rounded<10>;
    "7681:rounded:11" Ring7681, Rounded<11>;
    "7681:lifted:10" Ring7681, Lifted;
    "7681:ternary:2" Ring7681, Ternary;
}

macro_rules! messages {
    ($($name:literal $R:ty, $C:ty;)*) => {$(export! { concat!("message:", $name) =>
        "con": |sigma: &Poly, message: &Message, one: i16, out: &mut [u8; <$C>::LEN]| {
            BACKEND.con::<$R, $C>(sigma, message, one, out)
        }
        "rec": |sigma: &Poly, bytes: &[u8; <$C>::LEN], message: &mut Message| {
            BACKEND.rec::<$R, $C>(sigma, bytes, message)
        }
    })*};
}
messages! {
    "3329:4" Ring3329, Rounded<4>;
    "3329:5" Ring3329, Rounded<5>;
    "7681:3" Ring7681, Rounded<3>;
    "7681:4" Ring7681, Rounded<4>;
    "7681:5" Ring7681, Rounded<5>;
}

macro_rules! noises {
    ($($name:literal $D:ty;)*) => {$(export! { concat!("noise:", $name) =>
        "add_noise": |bytes: &[u8; <$D>::LEN], values: &mut [i16; N]| {
            BACKEND.add_noise::<$D>(bytes, values)
        }
    })*};
}
noises! {
    "-1" Binomial<1, true>;
    "1" Binomial<1>;
    "2" Binomial<2>;
    "3" Binomial<3>;
    "4" Binomial<4>;
    "8" Binomial<8>;
}

macro_rules! samplers {
    ($($name:literal $R:ty, $C:ty;)*) => {$(export! { concat!("uniform:", $name) =>
        "accept": |bytes: &[u8; 504], len: usize, out: &mut [i16; N], room: usize| -> usize {
            BACKEND.accept::<$R, $C>(&bytes[..len], &mut out[..room])
        }
    })*};
}
samplers! {
    "3329:12" Ring3329, Fields<12>;
    "7681:13" Ring7681, Fields<13>;
    "7681:16" Ring7681, Fields<16>;
}
