// Command benchtable runs the benchmarks in ./bench and prints one Markdown table, with
// each result of ours beside its peer's. It expects the names Benchmark/case/ours and
// Benchmark/case/peer.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
)

func main() {
	bench := flag.String("bench", ".", "the benchmarks to run, as for go test")
	count := flag.Int("count", 3, "runs of each benchmark; the fastest counts")
	benchtime := flag.String("benchtime", "200ms", "length of each run")
	flag.Parse()

	var output bytes.Buffer
	command := exec.Command("go", "test", "./bench", "-run", "^$", "-benchmem", "-timeout", "0",
		"-bench", *bench, "-count", strconv.Itoa(*count), "-benchtime", *benchtime)
	command.Stdout, command.Stderr = &output, os.Stderr
	fmt.Fprintln(os.Stderr, "Running the benchmarks. All of them take tens of minutes.")
	if err := command.Run(); err != nil {
		_, _ = io.Copy(os.Stderr, &output)
		log.Fatal(err)
	}
	fmt.Print(table(output.String()))
}
