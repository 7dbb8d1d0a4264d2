// One TLS 1.3 connection on loopback with Go's crypto/tls, offering only X25519MLKEM768.
//
//	go_peer server CERTIFICATE KEY    prints its address, then answers one request
//	go_peer client CERTIFICATE PORT   makes one request, and prints the answer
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

func main() {
	time.AfterFunc(time.Minute, func() { log.Fatal("timed out") })
	config := &tls.Config{
		MinVersion:       tls.VersionTLS13,
		CurvePreferences: []tls.CurveID{tls.X25519MLKEM768},
	}
	if os.Args[1] == "server" {
		config.Certificates = []tls.Certificate{must(tls.LoadX509KeyPair(os.Args[2], os.Args[3]))}
		listener := must(tls.Listen("tcp", "127.0.0.1:0", config))
		fmt.Println("ACCEPT", listener.Addr())
		connection := must(listener.Accept())
		defer connection.Close()
		must(bufio.NewReader(connection).ReadString('\n'))
		must(io.WriteString(connection, "HTTP/1.0 200 ok\r\n\r\n"))
		return
	}
	config.ServerName, config.RootCAs = "localhost", x509.NewCertPool()
	config.RootCAs.AppendCertsFromPEM(must(os.ReadFile(os.Args[2])))
	connection := must(tls.Dial("tcp", "127.0.0.1:"+os.Args[3], config))
	defer connection.Close()
	must(io.WriteString(connection, "GET / HTTP/1.0\r\n\r\n"))
	must(io.Copy(os.Stdout, connection))
}
