package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
)

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+)/([^/\s]+?)(?:#\d+)?(?:-\d+)?\s+\d+\s+([\d.]+) ns/op.*\s(\d+) allocs/op`)

type result struct {
	nanoseconds float64
	allocations string
}

type row struct {
	work    string
	peers   []string
	results map[string]result
}

func parse(output string) []*row {
	var rows []*row
	byWork := map[string]*row{}
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		work, who := match[1], match[2]
		r := byWork[work]
		if r == nil {
			r = &row{work: work, results: map[string]result{}}
			byWork[work], rows = r, append(rows, r)
		}
		nanoseconds, _ := strconv.ParseFloat(match[3], 64) // The pattern admits only numbers.
		best, seen := r.results[who]
		if !seen && who != "ours" {
			r.peers = append(r.peers, who)
		}
		if !seen || nanoseconds < best.nanoseconds {
			r.results[who] = result{nanoseconds, match[4]}
		}
	}
	return rows
}

func table(output string) string {
	lines := []string{"work\tours\tallocs\tpeer\tits time\tallocs\tspeed-up", strings.Repeat("---\t", 6) + "---"}
	for _, r := range parse(output) {
		ours := r.results["ours"]
		lead := fmt.Sprintf("%s\t%s\t%s", strings.Replace(r.work, "/", ", ", 1), duration(ours.nanoseconds), ours.allocations)
		if len(r.peers) == 0 {
			lines = append(lines, lead+"\t\t\t\t")
		}
		for _, name := range r.peers {
			peer := r.results[name]
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s\t%sx", lead, name, duration(peer.nanoseconds), peer.allocations, round(peer.nanoseconds/ours.nanoseconds)))
		}
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	for _, line := range lines {
		_, _ = fmt.Fprintf(columns, "| %s\t|\n", strings.NewReplacer("\t", "\t| ", "_", " ").Replace(line))
	}
	_ = columns.Flush() // A strings.Builder cannot fail.
	return text.String()
}

func duration(nanoseconds float64) string {
	value, units := nanoseconds, []string{"ns", "µs", "ms", "s"}
	for value >= 1000 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return round(value) + " " + units[0]
}

// round keeps about three digits.
func round(value float64) string {
	switch {
	case value >= 100:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}
