package study

import (
	"cmp"
	"errors"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// describe starts the benchmark with what the plan says of it. Its method stays blank if that is wrong.
func (r *reading) describe() {
	b := benchmark.Benchmark{Format: benchmark.Format, Version: "1"}
	if r.given != nil {
		b = *r.given
	}
	said := func(planned, given string) string { return cmp.Or(strings.TrimSpace(planned), given) }
	plan := r.plan
	b.ID, b.Title, b.Summary = said(plan.ID, b.ID), said(plan.Title, b.Title), said(plan.Summary, b.Summary)
	b.URL, b.Citation, b.Licence = said(plan.URL, b.URL), said(plan.Citation, b.Citation), said(plan.Licence, b.Licence)
	b.ReadsAs, b.Protocol.Judge = said(plan.ReadsAs, b.ReadsAs), said(plan.Judge, b.Protocol.Judge)
	b.Protocol.JudgedBy = said(plan.JudgedBy, b.Protocol.JudgedBy)
	if caveats := text.Distinct(plan.Caveats); len(caveats) > 0 {
		b.Caveats = caveats
	}
	b.Modality = r.choose("modality", plan.Modality, b.Modality, "image", "video", "text")
	b.Method = r.choose("method", plan.Method, b.Method, registry.Names()...)
	r.benchmark = &b
	r.checkDescription()
}

// choose reads the modality or the method, which must be the benchmark file's if one came.
func (r *reading) choose(field, planned, given string, valid ...string) string {
	value := record.NewRow(0, []string{field}, []string{planned}, r.problems).Field(field)
	if !value.Present() && given == "" {
		value.Fail("is required (valid: %s)", text.Join(valid))
	}
	chosen := record.NewChoices(field, valid...).Optional(value)
	if chosen != "" && given != "" && chosen != given {
		value.Fail("is %s, but the benchmark file's is %s", chosen, given)
	}
	return cmp.Or(given, chosen)
}

// checkDescription checks the plan's words on a benchmark that has nothing else,
// so that their faults come with the table's.
func (r *reading) checkDescription() {
	b := r.benchmark
	checked, err := intake.CheckBenchmark(&benchmark.Benchmark{
		Format: b.Format, ID: b.ID, Version: b.Version, Title: b.Title, Summary: b.Summary, URL: b.URL,
		Citation: b.Citation, Licence: b.Licence, ReadsAs: b.ReadsAs, Caveats: b.Caveats,
		Protocol: benchmark.Protocol{Judge: b.Protocol.Judge, JudgedBy: b.Protocol.JudgedBy},
		Modality: "text", Method: byRatings, Dimensions: []benchmark.Dimension{{ID: "any"}},
	}, r.limits)
	if found, isWrong := errors.AsType[*benchmark.Problems](err); isWrong {
		for _, problem := range found.List {
			field, _, _ := strings.Cut(strings.TrimPrefix(problem.Field, "protocol."), "[")
			r.problems.Add(benchmark.Problem{Field: field, Cause: problem.Cause, Nearest: problem.Nearest})
		}
	} else if err != nil {
		r.problems.Addf(0, "", "%v", err)
	} else {
		b.Title, b.Summary, b.Citation, b.Licence = checked.Title, checked.Summary, checked.Citation, checked.Licence
		b.ID, b.URL, b.ReadsAs = checked.ID, checked.URL, checked.ReadsAs
		b.Protocol.Judge, b.Protocol.JudgedBy = checked.Protocol.Judge, checked.Protocol.JudgedBy
	}
}

// checkBenchmark passes the derived benchmark through the checks of a file, whose lines the author never sees.
func (r *reading) checkBenchmark() error {
	checked, err := intake.CheckBenchmark(r.benchmark, r.limits)
	if found, isWrong := errors.AsType[*benchmark.Problems](err); isWrong {
		for _, problem := range found.List {
			problem.Line = 0
			r.problems.Addf(0, "", "the benchmark that it comes to is not valid: %s", problem)
		}
		return r.problems.Err()
	} else if err != nil {
		return err
	}
	r.benchmark = checked
	bound, err := registry.For(checked)
	if err == nil && checked.ReadsAs != "" && !bound.Describe().OfCases {
		r.warn(benchmark.Problem{Field: "reads_as",
			Cause: "is not used in any sentence, because the headline figure is not a share of cases"})
	}
	return err
}
