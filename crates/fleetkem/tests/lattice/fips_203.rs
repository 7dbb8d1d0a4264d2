//! ML-KEM as FIPS 203 writes it: slow, obvious, and sharing nothing with the library.
//!
//! Names and algorithm numbers are the standard's. It branches on secrets and divides by them, so it
//! is only for tests. Inputs must have the right lengths, and keys are not checked.

use std::array::from_fn;

use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake128, Shake256, XofReader};

const Q: u32 = 3329;

/// An element of R_q or of T_q. Each coefficient is below q.
type Poly = [u32; 256];

/// A parameter set of section 8.
#[derive(Clone, Copy)]
pub struct MlKem {
    k: usize,
    eta_1: usize,
    eta_2: usize,
    d_u: usize,
    d_v: usize,
}

pub const ML_KEM_512: MlKem = MlKem { k: 2, eta_1: 3, eta_2: 2, d_u: 10, d_v: 4 };
pub const ML_KEM_768: MlKem = MlKem { k: 3, eta_1: 2, eta_2: 2, d_u: 10, d_v: 4 };
pub const ML_KEM_1024: MlKem = MlKem { k: 4, eta_1: 2, eta_2: 2, d_u: 11, d_v: 5 };

impl MlKem {
    /// Algorithm 16, ML-KEM.KeyGen_internal. Returns ek and dk.
    pub fn key_gen(self, d: &[u8], z: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (ek, dk_pke) = self.pke_key_gen(d);
        let dk = [&dk_pke, &ek, &hash_h(&ek), z].concat();
        (ek, dk)
    }

    /// Algorithm 17, ML-KEM.Encaps_internal. Returns K and c.
    pub fn encaps(self, ek: &[u8], m: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (key, r) = hash_g(&[m, &hash_h(ek)].concat());
        (key, self.pke_encrypt(ek, m, &r))
    }

    /// Algorithm 18, ML-KEM.Decaps_internal.
    pub fn decaps(self, dk: &[u8], c: &[u8]) -> Vec<u8> {
        let (dk_pke, rest) = dk.split_at(384 * self.k);
        let (ek_pke, rest) = rest.split_at(384 * self.k + 32);
        let (h, z) = rest.split_at(32);
        let m = self.pke_decrypt(dk_pke, c);
        let (key, r) = hash_g(&[&m, h].concat());
        let rejection_key = hash_j(&[z, c].concat());
        if c == self.pke_encrypt(ek_pke, &m, &r) { key } else { rejection_key }
    }

    /// Algorithm 13, K-PKE.KeyGen.
    fn pke_key_gen(self, d: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let Self { k, eta_1, .. } = self;
        let (rho, sigma) = hash_g(&[d, &[k as u8]].concat());
        let s_hat = self.vector(|i| ntt(sample_poly_cbd(eta_1, &prf(eta_1, &sigma, i))));
        let e_hat = self.vector(|i| ntt(sample_poly_cbd(eta_1, &prf(eta_1, &sigma, k + i))));
        let t_hat = self.vector(|i| {
            let row_of_a = self.vector(|j| sample_ntt(&rho, j, i));
            add(dot(&row_of_a, &s_hat), e_hat[i])
        });
        ([byte_encode(12, &t_hat), rho].concat(), byte_encode(12, &s_hat))
    }

    /// Algorithm 14, K-PKE.Encrypt.
    fn pke_encrypt(self, ek: &[u8], m: &[u8], r: &[u8]) -> Vec<u8> {
        let Self { k, eta_1, eta_2, d_u, d_v } = self;
        let (t_hat, rho) = (byte_decode(12, &ek[..384 * k]), &ek[384 * k..]);
        let y_hat = self.vector(|i| ntt(sample_poly_cbd(eta_1, &prf(eta_1, r, i))));
        let e_1 = self.vector(|i| sample_poly_cbd(eta_2, &prf(eta_2, r, k + i)));
        let e_2 = sample_poly_cbd(eta_2, &prf(eta_2, r, 2 * k));
        let u = self.vector(|i| {
            let column_of_a = self.vector(|j| sample_ntt(rho, i, j));
            add(ntt_inverse(dot(&column_of_a, &y_hat)), e_1[i])
        });
        let mu = decompress(1, byte_decode(1, m)[0]);
        let v = add(add(ntt_inverse(dot(&t_hat, &y_hat)), e_2), mu);
        let c_1 = byte_encode(d_u, &self.vector(|i| compress(d_u, u[i])));
        let c_2 = byte_encode(d_v, &[compress(d_v, v)]);
        [c_1, c_2].concat()
    }

    /// Algorithm 15, K-PKE.Decrypt.
    fn pke_decrypt(self, dk: &[u8], c: &[u8]) -> Vec<u8> {
        let Self { k, d_u, d_v, .. } = self;
        let (c_1, c_2) = c.split_at(32 * d_u * k);
        let u_hat: Vec<_> =
            byte_decode(d_u, c_1).iter().map(|&u| ntt(decompress(d_u, u))).collect();
        let v = decompress(d_v, byte_decode(d_v, c_2)[0]);
        let w = subtract(v, ntt_inverse(dot(&byte_decode(12, dk), &u_hat)));
        byte_encode(1, &[compress(1, w)])
    }

    fn vector(self, entry: impl Fn(usize) -> Poly) -> Vec<Poly> {
        (0..self.k).map(entry).collect()
    }
}

// The cryptographic functions of section 4.1.

fn prf(eta: usize, s: &[u8], b: usize) -> Vec<u8> {
    shake_256(&[s, &[b as u8]].concat(), 64 * eta)
}

fn hash_h(s: &[u8]) -> Vec<u8> {
    Sha3_256::digest(s).to_vec()
}

pub fn hash_j(s: &[u8]) -> Vec<u8> {
    shake_256(s, 32)
}

fn hash_g(c: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let digest = Sha3_512::digest(c);
    (digest[..32].to_vec(), digest[32..].to_vec())
}

fn shake_256(input: &[u8], len: usize) -> Vec<u8> {
    let mut output = vec![0; len];
    Shake256::digest_xof(input, &mut output);
    output
}

/// Algorithm 3, BitsToBytes.
fn bits_to_bytes(bits: &[u32]) -> Vec<u8> {
    bits.chunks(8).map(|byte| (0..8).map(|j| byte[j] << j).sum::<u32>() as u8).collect()
}

/// Algorithm 4, BytesToBits.
fn bytes_to_bits(bytes: &[u8]) -> Vec<u32> {
    bytes.iter().flat_map(|&byte| (0..8).map(move |j| u32::from(byte >> j & 1))).collect()
}

/// Equation 4.7: 2^d / q times each coefficient, rounded to the nearest integer, modulo 2^d.
fn compress(d: usize, f: Poly) -> Poly {
    f.map(|x| rounded_quotient(x << d, Q) % (1 << d))
}

/// Equation 4.8: q / 2^d times each coefficient, rounded to the nearest integer.
fn decompress(d: usize, f: Poly) -> Poly {
    f.map(|y| rounded_quotient(Q * y, 1 << d))
}

/// A half is rounded up.
fn rounded_quotient(dividend: u32, divisor: u32) -> u32 {
    (2 * dividend + divisor) / (2 * divisor)
}

/// Algorithm 5, ByteEncode_d, of each polynomial in turn.
fn byte_encode(d: usize, polys: &[Poly]) -> Vec<u8> {
    let bits = polys.as_flattened().iter().flat_map(|a| (0..d).map(move |j| a >> j & 1));
    bits_to_bytes(&bits.collect::<Vec<_>>())
}

/// Algorithm 6, ByteDecode_d, of each 32d bytes in turn.
fn byte_decode(d: usize, bytes: &[u8]) -> Vec<Poly> {
    let m = if d < 12 { 1 << d } else { Q };
    let decode = |b: &[u32]| from_fn(|i| (0..d).map(|j| b[i * d + j] << j).sum::<u32>() % m);
    bytes_to_bits(bytes).chunks(256 * d).map(decode).collect()
}

/// Algorithm 7, SampleNTT, of the seed and two index bytes.
fn sample_ntt(rho: &[u8], first: usize, second: usize) -> Poly {
    let input = [rho, &[first as u8, second as u8]].concat();
    let mut xof = shake::Update::chain(Shake128::default(), input).finalize_xof();
    let mut a_hat = Vec::new();
    while a_hat.len() < 256 {
        let mut c = [0; 3];
        xof.read(&mut c);
        let c = c.map(u32::from);
        let (d_1, d_2) = (c[0] + 256 * (c[1] % 16), c[1] / 16 + 16 * c[2]);
        a_hat.extend([d_1, d_2].into_iter().filter(|&d| d < Q));
    }
    from_fn(|j| a_hat[j])
}

/// Algorithm 8, SamplePolyCBD_eta.
fn sample_poly_cbd(eta: usize, bytes: &[u8]) -> Poly {
    let b = bytes_to_bits(bytes);
    from_fn(|i| {
        let x: u32 = b[2 * i * eta..][..eta].iter().sum();
        let y: u32 = b[2 * i * eta + eta..][..eta].iter().sum();
        (x + Q - y) % Q
    })
}

/// The root of unity ζ = 17 to a power.
fn zeta_to(exponent: usize) -> u32 {
    (0..exponent).fold(1, |power, _| power * 17 % Q)
}

fn bit_rev_7(i: usize) -> usize {
    (0..7).map(|bit| (i >> bit & 1) << (6 - bit)).sum()
}

/// Algorithm 9, NTT.
fn ntt(mut f: Poly) -> Poly {
    let mut i = 1;
    for len in [128, 64, 32, 16, 8, 4, 2] {
        for start in (0..256).step_by(2 * len) {
            let zeta = zeta_to(bit_rev_7(i));
            i += 1;
            for j in start..start + len {
                let t = zeta * f[j + len] % Q;
                f[j + len] = (f[j] + Q - t) % Q;
                f[j] = (f[j] + t) % Q;
            }
        }
    }
    f
}

/// Algorithm 10, NTT⁻¹.
fn ntt_inverse(mut f: Poly) -> Poly {
    let mut i = 127;
    for len in [2, 4, 8, 16, 32, 64, 128] {
        for start in (0..256).step_by(2 * len) {
            let zeta = zeta_to(bit_rev_7(i));
            i -= 1;
            for j in start..start + len {
                let t = f[j];
                f[j] = (t + f[j + len]) % Q;
                f[j + len] = zeta * (f[j + len] + Q - t) % Q;
            }
        }
    }
    // 3303 is the inverse of 128.
    f.map(|x| x * 3303 % Q)
}

/// Algorithm 11, MultiplyNTTs, with Algorithm 12, BaseCaseMultiply, in its loop.
fn multiply_ntts(f: Poly, g: Poly) -> Poly {
    let mut h = [0; 256];
    for i in 0..128 {
        let (a_0, a_1, b_0, b_1) = (f[2 * i], f[2 * i + 1], g[2 * i], g[2 * i + 1]);
        let gamma = zeta_to(2 * bit_rev_7(i) + 1);
        h[2 * i] = (a_0 * b_0 + a_1 * b_1 % Q * gamma) % Q;
        h[2 * i + 1] = (a_0 * b_1 + a_1 * b_0) % Q;
    }
    h
}

/// The inner product of two vectors over T_q.
fn dot(u: &[Poly], v: &[Poly]) -> Poly {
    u.iter().zip(v).map(|(&f, &g)| multiply_ntts(f, g)).fold([0; 256], add)
}

fn add(f: Poly, g: Poly) -> Poly {
    from_fn(|i| (f[i] + g[i]) % Q)
}

fn subtract(f: Poly, g: Poly) -> Poly {
    from_fn(|i| (f[i] + Q - g[i]) % Q)
}
