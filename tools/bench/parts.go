//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/lists"
)

// part is some budgets that are measured on one database.
type part struct {
	name string
	// needs lists the programs that it runs.
	needs   []string
	data    data
	measure func(*bench, *site) error
}

// data is what a part's database holds.
type data struct {
	// name is shared by the parts that can use the same database.
	name string
	// method is the benchmark's.
	method string
	// fill, which may be nil, adds the entries.
	fill func(*site) error
	// large marks a database that is filled once, and stays in the -keep folder. No part may change it.
	large bool
}

// parts is in the order of the table.
func parts() []part {
	const descriptors = "descriptors"
	paper := data{name: "paper", method: descriptors, fill: func(s *site) error { return s.fill(1) }}
	thirty := data{name: "thirty", method: descriptors, fill: (*site).fillThirty, large: true}
	ten := data{name: "ten", method: descriptors, fill: func(s *site) error { return s.fill(10) }, large: true}
	all := []part{
		{name: "scoring", data: data{name: "scoring", method: descriptors}, measure: (*bench).scoring},
		{name: "uploads", data: data{name: "uploads", method: descriptors}, measure: (*bench).uploads},
		{name: "paper", needs: []string{"wrk", "datasette"}, data: paper, measure: (*bench).paperScale},
		{name: "thirty", data: thirty, measure: (*bench).thirtyBenchmarks},
		{name: "ten", needs: []string{"wrk"}, data: ten, measure: (*bench).tenTimes},
		{name: "abandoned", data: ten, measure: (*bench).abandoned},
		{name: "encoder", needs: []string{python()}, data: data{name: "encoder", method: descriptors}, measure: (*bench).encoder},
	}
	for _, method := range synthetic.Methods {
		crowd := data{name: method, method: method, fill: (*site).fillCrowd, large: true}
		all = append(all, part{name: method, data: crowd, measure: (*bench).crowd})
	}
	return all
}

func partNames() string {
	return strings.Join(lists.Map(parts(), func(p part) string { return p.name }), ", ")
}

// chooseParts reads names with commas between them. No name means all parts.
func chooseParts(names string) ([]part, error) {
	if names == "" {
		return parts(), nil
	}
	all, chosen := parts(), []part{}
	for name := range strings.SplitSeq(names, ",") {
		at := slices.IndexFunc(all, func(p part) bool { return p.name == strings.TrimSpace(name) })
		if at < 0 {
			return nil, fmt.Errorf("-only: unknown part %q (valid: %s)", name, partNames())
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}
