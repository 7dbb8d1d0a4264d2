// One key exchange through the C library, with cgo.
//
//	PKG_CONFIG_PATH=~/.local/lib/pkgconfig LD_LIBRARY_PATH=~/.local/lib go run exchange.go X-Wing
package main

// #cgo pkg-config: fleetkem
// #include <fleetkem.h>
// #include <stdlib.h>
import "C"

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"log"
	"os"
	"unsafe"
)

var osRandom = C.fleetkem_random_fn(C.fleetkem_os_random)

// KEM is one of the library's algorithms. Goroutines can share it.
type KEM struct{ algorithm *C.fleetkem_algorithm }

func failure(status C.fleetkem_status) error {
	if status == C.FLEETKEM_OK {
		return nil
	}
	return errors.New(C.GoString(C.fleetkem_status_message(status)))
}

func start(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }
func size(bytes []byte) C.size_t    { return C.size_t(len(bytes)) }

// Find returns the algorithm with this full name.
func Find(name string) (kem KEM, err error) {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	err = failure(C.fleetkem_algorithm_find(text, &kem.algorithm))
	return
}

// Keygen makes a public key and its private key.
func (kem KEM) Keygen() (pk, sk []byte, err error) {
	pk = make([]byte, C.fleetkem_public_key_len(kem.algorithm))
	sk = make([]byte, C.fleetkem_private_key_len(kem.algorithm))
	err = failure(C.fleetkem_keygen(kem.algorithm, osRandom, nil, start(pk), size(pk), start(sk), size(sk)))
	return
}

// Encapsulate makes a shared secret and the ciphertext that carries it.
func (kem KEM) Encapsulate(pk []byte) (ct, secret []byte, err error) {
	ct = make([]byte, C.fleetkem_ciphertext_len(kem.algorithm))
	secret = make([]byte, C.fleetkem_shared_secret_len(kem.algorithm))
	err = failure(C.fleetkem_encapsulate(kem.algorithm, osRandom, nil,
		start(pk), size(pk), start(ct), size(ct), start(secret), size(secret)))
	return
}

// Decapsulate recovers a ciphertext's secret.
func (kem KEM) Decapsulate(sk, ct []byte) (secret []byte, err error) {
	secret = make([]byte, C.fleetkem_shared_secret_len(kem.algorithm))
	err = failure(C.fleetkem_decapsulate(kem.algorithm,
		start(sk), size(sk), start(ct), size(ct), start(secret), size(secret)))
	return
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	name := "ML-KEM-768"
	if len(os.Args) > 1 {
		name = os.Args[1]
	}
	kem, err := Find(name)
	check(err)
	pk, sk, err := kem.Keygen()
	check(err)
	defer clear(sk)
	ct, sent, err := kem.Encapsulate(pk)
	check(err)
	received, err := kem.Decapsulate(sk, ct)
	check(err)
	if subtle.ConstantTimeCompare(sent, received) != 1 {
		log.Fatal("the secrets differ")
	}
	fmt.Printf("%s: agreed\n", name)
}
