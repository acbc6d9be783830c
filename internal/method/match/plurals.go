package match

import "strings"

// The English plurals that the stemmer cannot undo. They are listed, because the rules of inflection libraries also
// rewrite the names of dishes: "ramen" becomes "raman", and "pita" "pitum".
var (
	irregularPlurals = map[string]string{
		"men": "man", "businessmen": "businessman", "craftsmen": "craftsman", "fishermen": "fisherman", "gentlemen": "gentleman",
		"herdsmen": "herdsman", "horsemen": "horseman", "policemen": "policeman", "tribesmen": "tribesman",
		"people": "person", "feet": "foot", "teeth": "tooth", "geese": "goose", "mice": "mouse", "lice": "louse", "oxen": "ox",
		"elves": "elf", "dwarves": "dwarf", "hooves": "hoof", "thieves": "thief", "sheaves": "sheaf", "wharves": "wharf",
		"cacti": "cactus", "fungi": "fungus", "octopi": "octopus", "larvae": "larva", "pupae": "pupa", "algae": "alga",
		"oases": "oasis", "buses": "bus", "gateaux": "gateau", "chateaux": "chateau",
		// People also make a singular by dropping the s, as in "cassava leave".
		"leave": "leaf", "loave": "loaf", "knive": "knife",
	}
	// These also end compounds, such as "headscarves" and "grandchildren".
	irregularEndings = [][2]string{
		{"leaves", "leaf"}, {"loaves", "loaf"}, {"knives", "knife"}, {"wives", "wife"}, {"halves", "half"}, {"calves", "calf"},
		{"shelves", "shelf"}, {"scarves", "scarf"}, {"wolves", "wolf"}, {"women", "woman"}, {"children", "child"},
	}
)

// singular undoes an irregular plural. Any other word stays as it is.
func singular(word string) string {
	if one, listed := irregularPlurals[word]; listed {
		return one
	}
	for _, ending := range irregularEndings {
		if start, found := strings.CutSuffix(word, ending[0]); found {
			return start + ending[1]
		}
	}
	return word
}
