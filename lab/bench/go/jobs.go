// A worker that times users' jobs in Go's standard library. Its protocol is in
// ../harness/src/lib.rs, and the jobs are described in docs/performance.md.
package main

import (
	"bufio"
	"bytes"
	"crypto/hpke"
	"crypto/mlkem"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"
)

var cases []func()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func add(job, step string, run func()) {
	fmt.Printf("case\t%s\tGo %s\tfrom Go\t%s\n", job, strings.TrimPrefix(runtime.Version(), "go"), step)
	cases = append(cases, run)
}

func addMessages(size string, length int) {
	key, kdf, text := must(hpke.MLKEM768X25519().GenerateKey()), hpke.HKDFSHA256(), bytes.Repeat([]byte("a"), length)
	public := key.PublicKey()
	for number, cipher := range []string{"AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"} {
		job, aead := fmt.Sprintf("HPKE, %s, %s", size, cipher), must(hpke.NewAEAD(uint16(number+1)))
		message := must(hpke.Seal(public, kdf, aead, nil, text))
		add(job, "encrypt", func() { must(hpke.Seal(public, kdf, aead, nil, text)) })
		add(job, "decrypt", func() { must(hpke.Open(key, kdf, aead, nil, message)) })
	}
}

func exchange() {
	key := must(mlkem.GenerateKey768())
	sent, ciphertext := must(mlkem.NewEncapsulationKey768(key.EncapsulationKey().Bytes())).Encapsulate()
	if !bytes.Equal(sent, must(key.Decapsulate(ciphertext))) {
		panic("the secrets differ")
	}
}

func repeat(count int, run func()) time.Duration {
	start := time.Now()
	for range count {
		run()
	}
	return time.Since(start)
}

func main() {
	addMessages("100 bytes", 100)
	addMessages("16 MiB", 16<<20)
	add("One exchange, ML-KEM-768", "exchange", exchange)
	add("10,000 exchanges, ML-KEM-768", "exchange", func() { repeat(10000, exchange) })
	fmt.Println()

	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		var number, count int
		if _, err := fmt.Sscanf(requests.Text(), "time %d %d", &number, &count); err != nil {
			fmt.Println("-")
			continue
		}
		// Other workers have had the caches since the last sample.
		repeat(count/4, cases[number])
		fmt.Println(repeat(count, cases[number]).Nanoseconds())
	}
}
