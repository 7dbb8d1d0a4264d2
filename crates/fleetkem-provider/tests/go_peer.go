// TLS 1.3 on loopback with Go's crypto/tls, and only the groups named.
//
//	go_peer server CERTIFICATE KEY PORT GROUP...   prints its address, then answers requests
//	go_peer client CERTIFICATE PORT GROUP...       makes two requests, and prints the answers
package main

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"os"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func configure(names []string) *tls.Config {
	config := &tls.Config{MinVersion: tls.VersionTLS13}
	for _, group := range []tls.CurveID{tls.X25519MLKEM768, tls.SecP256r1MLKEM768, tls.SecP384r1MLKEM1024} {
		for _, name := range names {
			if name == group.String() {
				config.CurvePreferences = append(config.CurvePreferences, group)
			}
		}
	}
	if len(config.CurvePreferences) != len(names) {
		log.Fatal("unknown group among ", names)
	}
	return config
}

func serve(certificate, key, port string, config *tls.Config) {
	config.Certificates = []tls.Certificate{must(tls.LoadX509KeyPair(certificate, key))}
	listener := must(tls.Listen("tcp", "127.0.0.1:"+port, config))
	fmt.Println("ACCEPT", listener.Addr())
	for {
		connection := must(listener.Accept())
		must(bufio.NewReader(connection).ReadString('\n'))
		must(io.WriteString(connection, "HTTP/1.0 200 ok\r\n\r\n"))
		connection.Close()
	}
}

func fetchTwice(certificate, port string, config *tls.Config) {
	config.ServerName, config.RootCAs = "localhost", x509.NewCertPool()
	config.RootCAs.AppendCertsFromPEM(must(os.ReadFile(certificate)))
	config.ClientSessionCache = tls.NewLRUClientSessionCache(1)
	for range 2 {
		connection := must(tls.Dial("tcp", "127.0.0.1:"+port, config))
		must(io.WriteString(connection, "GET / HTTP/1.0\r\n\r\n"))
		must(io.Copy(os.Stdout, connection))
		connection.Close()
	}
}

func main() {
	time.AfterFunc(time.Minute, func() { log.Fatal("timed out") })
	if given := os.Args[2:]; os.Args[1] == "server" {
		serve(given[0], given[1], given[2], configure(given[3:]))
	} else {
		fetchTwice(given[0], given[1], configure(given[2:]))
	}
}
