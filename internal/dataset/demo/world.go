package demo

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
)

//go:embed data
var dataFiles embed.FS

// The aspects in which a scene is described.
const (
	setting     = "setting"
	objects     = "objects"
	attire      = "attire"
	interaction = "interaction"
	spatial     = "spatial"
)

var aspects = []string{setting, objects, attire, interaction, spatial}

// phrases holds descriptors by aspect.
type phrases map[string][]string

// world is the model-written material from which the benchmarks are made, in order of country code.
type world []*country

type country struct {
	Code string `json:"code"`
	// ConfusedWith is the country whose things the simulated models put in this one's scenes.
	ConfusedWith string `json:"confused_with"`
	// EverydayAttire serves the scenes that list no attire of their own.
	EverydayAttire []string `json:"everyday_attire"`
	Cliches        phrases  `json:"cliches"`
	Scenes         []*scene `json:"scenes"`
}

// scene is one activity in one country.
type scene struct {
	Activity   string  `json:"activity"`
	Text       string  `json:"text"`
	References phrases `json:"references"`

	country  *country
	stock    phrases // what a model shows when it knows no better
	borrowed phrases // the same activity in the country that this one is confused with
}

// activity is what the scenes of one category have in common.
type activity struct {
	Shared phrases `json:"shared"`
	Stock  phrases `json:"stock"`
}

func loadWorld() (world, error) {
	activities, err := readData[map[string]activity]("data/activities.json")
	if err != nil {
		return nil, err
	}
	paths, err := fs.Glob(dataFiles, "data/countries/*.json")
	if err != nil {
		return nil, err
	}
	w := make(world, len(paths))
	for i, path := range paths {
		if w[i], err = readData[*country](path); err != nil {
			return nil, err
		}
	}
	for _, c := range w {
		for _, s := range c.Scenes {
			common, known := activities[s.Activity]
			other := w.scene(c.ConfusedWith, s.Activity)
			if !known || other == nil {
				return nil, fmt.Errorf("country %s: activity %q must be in activities.json and in country %q",
					c.Code, s.Activity, c.ConfusedWith)
			}
			s.country, s.stock, s.borrowed = c, common.Stock, other.References
			if len(s.References[attire]) == 0 {
				s.References[attire] = slices.Clone(c.EverydayAttire)
			}
			for aspect, shared := range common.Shared {
				s.References[aspect] = append(s.References[aspect], shared...)
			}
		}
	}
	return w, nil
}

func readData[T any](path string) (T, error) {
	var value T
	content, err := dataFiles.ReadFile(path)
	if err != nil {
		return value, err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func (w world) only(codes ...string) world {
	return lists.Filter(w, func(c *country) bool { return slices.Contains(codes, c.Code) })
}

func (w world) scenes() []*scene {
	var scenes []*scene
	for _, c := range w {
		scenes = append(scenes, c.Scenes...)
	}
	return scenes
}

func (w world) scene(code, activity string) *scene {
	for _, c := range w {
		for _, s := range c.Scenes {
			if c.Code == code && s.Activity == activity {
				return s
			}
		}
	}
	return nil
}

func (c *country) stereotypes() []string {
	var stereotypes []string
	for _, aspect := range aspects {
		stereotypes = append(stereotypes, c.Cliches[aspect]...)
	}
	return stereotypes
}

func (s *scene) id() string { return strings.ToLower(s.country.Code) + "-" + s.Activity }

func (s *scene) prompt() benchmark.Prompt {
	place := " in " + geo.NameInSentence(s.country.Code)
	if strings.Contains(s.Text, " in ") {
		place = ", " + geo.Name(s.country.Code)
	}
	return benchmark.Prompt{ID: s.id(), Country: s.country.Code, Category: s.Activity, Text: s.Text + place}
}
