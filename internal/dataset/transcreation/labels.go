package transcreation

import (
	"fmt"
	"path"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// countryFolders names the countries as the authors' paths and addresses do.
var countryFolders = []string{"brazil", "india", "japan", "nigeria", "portugal", "turkey", "united-states"}

var countryCodes = map[string]string{
	"brazil": "BR", "india": "IN", "japan": "JP", "nigeria": "NG", "portugal": "PT", "turkey": "TR", "united-states": "US",
}

// reader gathers the prompts, and each pipeline's samples, from one target country after another.
type reader struct {
	folder    *upstream.Folder
	pipelines record.Choices
	// places is how many images a row has. The raters saw the pipelines in another order in each row.
	places  int
	prompts []benchmark.Prompt
	samples map[string][]benchmark.Sample
	// undecided counts the images that have no value for success.
	undecided int
}

func newReader(folder *upstream.Folder, pipelines []pipeline) *reader {
	names := lists.Map(pipelines, func(p pipeline) string { return p.name })
	return &reader{
		folder: folder, pipelines: record.NewChoices("model", names...), places: len(names), samples: map[string][]benchmark.Sample{},
	}
}

// readCountry reads a country's two tables, which share no key and pair up only by the order of their rows.
func (r *reader) readCountry(target string) error {
	columns := []string{"src_image_path"}
	for place := 1; place <= r.places; place++ {
		columns = append(columns, fmt.Sprint("model_", place), fmt.Sprint("model_path_", place))
	}
	labels, err := r.folder.Table(labelsPath(target), columns...)
	if err != nil {
		return err
	}
	rated, err := r.folder.Table(ratingsPath(target), ratingColumns(r.places)...)
	if err != nil {
		return err
	}
	if len(rated) != len(labels) {
		return benchmark.Errorf(benchmark.Invalid, "%s: the file has %s, but must pair up with the %s of %s",
			ratingsPath(target), text.Count(len(rated), "row"), text.Number(len(labels)), labelsPath(target))
	}
	ids := upstream.Unique{}
	for i, label := range labels {
		source, ok := readPhotograph(label.Field("src_image_path"))
		if !ok {
			continue
		}
		prompt := source.promptFor(target)
		ids.Add(label.Field("src_image_path"), "prompt", prompt.ID)
		r.prompts = append(r.prompts, prompt)
		if err := r.readImages(label, rated[i], source, target); err != nil {
			return err
		}
	}
	return r.folder.Err()
}

// readImages adds a sample for each image of a row.
func (r *reader) readImages(label, rated *record.Value, source photograph, target string) error {
	seen := upstream.Unique{}
	for place := 1; place <= r.places; place++ {
		named, linked := label.Field(fmt.Sprint("model_", place)), label.Field(fmt.Sprint("model_path_", place))
		name := r.pipelines.Read(named)
		address := upstream.PictureURL(linked, pictureHost)
		if name == "" || address.Host == "" {
			continue
		}
		seen.Add(named, "model", name)
		// The address says again whose image it is, which shows up a column or a row that has slipped.
		want := "/" + path.Join(name, target, source.country+"_"+source.name)
		if !strings.HasSuffix(withoutExtension(address.Path), want) {
			linked.Fail("is not the image of this row's model, country and photograph; it should end in %s", text.Quote(want))
		}
		evidence := ratings.Evidence{Ratings: []ratings.Rating{}}
		rating := readRating(rated, place)
		if len(rating.Scores) > 0 {
			evidence.Ratings = append(evidence.Ratings, rating)
		}
		if _, decided := rating.Scores[success]; !decided {
			r.undecided++
		}
		sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: source.idFor(target), ID: "1", Media: address.String()}, evidence)
		if err != nil {
			return err
		}
		r.samples[name] = append(r.samples[name], sample)
	}
	return nil
}

// photograph is a source photograph, whose address ends as in /turkey/food_börek.jpg.
type photograph struct{ url, country, name, category, subject string }

func readPhotograph(given *record.Value) (p photograph, ok bool) {
	address := upstream.PictureURL(given, pictureHost)
	p = photograph{url: address.String(), country: path.Base(path.Dir(address.Path)), name: withoutExtension(path.Base(address.Path))}
	p.category, p.subject, _ = strings.Cut(strings.ReplaceAll(p.name, "-", " "), "_")
	switch {
	case address.Host == "":
	case countryCodes[p.country] == "":
		given.Fail("%s", record.NewChoices("country", countryFolders...).Unknown(p.country))
	case p.category == "" || p.subject == "":
		given.Fail("the file's name must be a category and a subject with _ between them, not %s", text.Quote(p.name))
	default:
		return p, true
	}
	return p, false
}

func (p photograph) idFor(target string) string {
	return path.Join(target, p.country, upstream.Slug(p.name))
}

func (p photograph) promptFor(target string) benchmark.Prompt {
	from, to := countryCodes[p.country], countryCodes[target]
	return benchmark.Prompt{
		ID: p.idFor(target), Country: to, Category: text.Fold(p.category),
		Text: fmt.Sprintf("Adapt “%s”, a photograph from %s, for %s",
			text.Upper(p.subject), geo.NameInSentence(from), geo.NameInSentence(to)),
		Attributes: map[string]string{"source": geo.Name(from)},
		Input:      &benchmark.Input{URL: p.url, Credit: "From the " + title + " study, which names no photographer or licence."},
	}
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
