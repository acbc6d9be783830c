package web_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// meansBy averages a column over the records that agree in some others. Blank cells are passed over.
func meansBy(records []map[string]string, column string, keys ...string) (means []map[string]string) {
	values, first := map[string][]float64{}, map[string]map[string]string{}
	for _, record := range records {
		var key string
		for _, name := range keys {
			key += record[name] + "\n"
		}
		if value, err := strconv.ParseFloat(record[column], 64); err == nil {
			values[key], first[key] = append(values[key], value), record
		}
	}
	for key, record := range first {
		mean := map[string]string{column: strconv.FormatFloat(stat.Mean(values[key], nil), 'g', -1, 64)}
		for _, name := range keys {
			mean[name] = record[name]
		}
		means = append(means, mean)
	}
	return means
}

func oncePerRating(records []map[string]string, weight string) (repeated []map[string]string) {
	for _, record := range records {
		ratings, _ := strconv.Atoi(record[weight]) // a blank cell is none
		repeated = append(repeated, slices.Repeat([]map[string]string{record}, ratings)...)
	}
	return repeated
}

func TestTheSamplesFileAddsUpToTheLeaderboard(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	for id, figures := range map[string]list{
		"demo-activities":   {"faith/all", "fidelity/all", "fidelity/attire", "align/attire", "hal/attire", "silent/attire"},
		"demo-expectations": {"score/all", "score/quality"},
		"demo-videos":       {"score/all"},
	} {
		const filter = "group=south&at=1"
		records := site.Get(t, "/api/v1/benchmarks/"+id+"/samples.csv?"+filter).Records()
		for _, figure := range figures {
			column := "figures." + figure
			parts := meansBy(records, column, "model", "country", "prompt")
			metric, dimension, _ := strings.Cut(figure, "/")
			if _, isRated := records[0]["ratings."+dimension]; isRated {
				parts = oncePerRating(records, "ratings."+dimension)
			}
			means := meansBy(meansBy(parts, column, "model", "country"), column, "model")
			table := site.Get(t, "/api/v1/benchmarks/"+id+"/leaderboard.csv?"+filter+"&metric="+metric+"&dimension="+dimension).Records()
			for _, mean := range means {
				got, want := csvFigure(t, means, column, "model", mean["model"]), csvFigure(t, table, "value", "model", mean["model"])
				if math.Abs(got-want) > 1e-9 {
					t.Errorf("%s, %s: %s has %g, and on the leaderboard %g", id, figure, mean["model"], got, want)
				}
			}
			if len(means) < 2 {
				t.Errorf("%s has %s for %d models", id, figure, len(means))
			}
		}
	}
}

func TestASamplesRowSaysWhoseItIs(t *testing.T) {
	t.Parallel()
	site := groveSite(t)
	entry := site.Leaderboard(t, "grove", "").Rows[0]
	records := site.Get(t, groveAPI+"/samples.csv?region=Western+Africa&attribute=style:modern&kind=tagged&entry="+entry.Entry).Records()
	if len(records) != 5 {
		t.Fatalf("got %v", records)
	}
	for column, want := range map[string]string{
		"model": entry.Model, "prompt": "TG0", "country_name": "Togo", "region": "western-africa", "continent": "africa",
		"group": "south", "category": "dress", "attributes.style": "modern", "in_means": "false", "revision": "1",
		"filters": "region=western-africa&attribute=style:modern&entry=" + entry.Entry,
	} {
		if got := records[4][column]; got != want {
			t.Errorf("%s is %q, want %q", column, got, want)
		}
	}
	site.Get(t, strings.TrimPrefix(records[4]["page"], site.URL)).Expect(http.StatusOK, "Togo")
	site.Check(t, scenario{Path: groveAPI + "/samples.csv?category=none", Status: http.StatusBadRequest, Type: webtest.Problem, Says: list{"dress"}})
}

func TestAFileThatFailsDoesNotEndAsIfWhole(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Add(t, groveBundle(t))
		files := list{groveAPI + "/samples.csv", groveAPI + "/findings.csv"}
		for _, file := range files {
			site.Get(t, file)
		}
		storetest.Exec(t, config, "UPDATE blocks SET findings = measures WHERE prompt = 'KR0'")
		// There are more tries than one client may have at once, to show that each gives up its place.
		for try := range 10 {
			answer, err := site.Client().Get(site.URL + files[try%2])
			if err != nil {
				t.Fatal(err)
			}
			body, err := io.ReadAll(answer.Body)
			if _ = answer.Body.Close(); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("%s: status %d, ending with %v", files[try%2], answer.StatusCode, err)
			}
			if _, err := csv.NewReader(bytes.NewReader(body)).ReadAll(); err == nil || !bytes.Contains(body, []byte("FR0")) {
				t.Errorf("what was sent of %s reads as a table, or has no rows: …%s", files[try%2], body[max(0, len(body)-200):])
			}
		}
		for _, file := range files {
			site.Check(t, scenario{Path: file + "?country=KR", Status: http.StatusInternalServerError, Type: webtest.Problem})
		}
	})
}
