// Go's crypto/hpke as a peer.
//
// The arguments are the identifiers of a KEM, a KDF and a cipher, then in hex a key's ikm, enc and
// a context's messages. It opens those and prints an export, then sends the same texts back in a
// context of its own: enc and each message.
package main

import (
	"crypto/hpke"
	"encoding/hex"
	"fmt"
	"os"
	"strconv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	id := func(i int) uint16 { return uint16(must(strconv.Atoi(os.Args[i]))) }
	bytes := func(i int) []byte { return must(hex.DecodeString(os.Args[i])) }
	kem, kdf, aead := must(hpke.NewKEM(id(1))), must(hpke.NewKDF(id(2))), must(hpke.NewAEAD(id(3)))
	key, info, aad := must(kem.DeriveKeyPair(bytes(4))), []byte("info"), []byte("aad")

	recipient := must(hpke.NewRecipient(bytes(5), key, kdf, aead, info))
	enc, sender, err := hpke.NewSender(key.PublicKey(), kdf, aead, info)
	fmt.Printf("%x\n%x\n", must(recipient.Export("context", 50)), must(enc, err))
	for i := 6; i < len(os.Args); i++ {
		fmt.Printf("%x\n", must(sender.Seal(aad, must(recipient.Open(aad, bytes(i))))))
	}
}
