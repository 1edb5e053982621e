package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTablePairsTheFastestRuns(t *testing.T) {
	assert.Equal(t, ""+
		"| work             | ours    | allocs | peer     | its time | allocs | speed-up |\n"+
		"| ---              | ---     | ---    | ---      | ---      | ---    | ---      |\n"+
		"| Read, 10 members | 250 ns  | 0      | the peer | 1.50 µs  | 7      | 6.00x    |\n"+
		"| Plan, alone      | 20.0 ms | 12     |          |          |        |          |\n",
		table(`goos: linux
BenchmarkRead/10_members/ours-2   	 100	 300 ns/op	 0 B/op	 0 allocs/op
BenchmarkRead/10_members/ours#01-2	 100	 250.0 ns/op	 9.5 MB/s	 0 B/op	 0 allocs/op
BenchmarkRead/10_members/the_peer-2	 100	 1500 ns/op	 64 B/op	 7 allocs/op
BenchmarkPlan/alone/ours	 10	 20000000 ns/op	 64 B/op	 12 allocs/op
PASS
`))
}
