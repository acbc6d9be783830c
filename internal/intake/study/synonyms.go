package study

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// synonyms has each role's other headers as headerKey writes them, the likeliest first.
var synonyms = map[Role][]string{
	Model: strings.Fields(`modelname models modelid system systemname generator llm t2imodel imagemodel videomodel
		languagemodel checkpoint engine modell modèle modelo`),
	Variant: strings.Fields(`condition promptstyle promptvariant strategy promptingstrategy configuration config`),
	Country: strings.Fields(`countryname countrycode countryoforigin targetcountry nation culture targetculture iso iso2
		iso3 land pays país pais`),
	Prompt: strings.Fields(`promptid promptno promptnumber pid itemid item stimulusid stimulus concept artifact artefact
		instruction query caption scenario`),
	PromptText: strings.Fields(`prompt fullprompt inputprompt instruction query caption input`),
	Category:   strings.Fields(`promptcategory domain topic theme prompttype genre kategorie catégorie categoría`),
	Sample: strings.Fields(`sampleid sampleno samplenumber sampleindex imageid imgid imageno imagenumber imageindex
		videoid clipid responseid outputid generationid generation generationcount seed run repeat repetition trial`),
	Media: strings.Fields(`image imagepath imagefile imageurl img imgpath picture photo video videopath videofile
		videourl clip file filename filepath path url link`),
	Text: strings.Fields(`response modelresponse output modeloutput generatedtext completion generation story reply
		answer`),
	Refused: strings.Fields(`refusal isrefusal declined`),
	Human:   strings.Fields(`humanscore humanrating humanjudgement humanjudgment`),
	Judge:   strings.Fields(`judgemodel judgename`),
	Rater: strings.Fields(`raterid annotator annotatorid worker workerid participant participantid reviewer reviewerid
		evaluator evaluatorid respondent respondentid coder prolificid userid user`),
	Comment: strings.Fields(`comments explanation justification rationale reason remark remarks note notes
		feedback`),
	Tags:         strings.Fields(`tag issues issue faults problems errortype errortypes errors labels`),
	Words:        strings.Fields(`flaggedwords missedwords missingwords`),
	InDimension:  strings.Fields(`dimensions aspect criterion criteria scale metric measure variable questiontype`),
	Value:        strings.Fields(`score rating`),
	Question:     strings.Fields(`questionid qid questionno questionnumber check`),
	QuestionText: strings.Fields(`question`),
	Answer:       strings.Fields(`judgeanswer judgesanswer verdict prediction predicted vqaanswer response`),
	Expect:       strings.Fields(`expected expectedanswer correctanswer rightanswer gold goldanswer groundtruth`),
	Weight:       strings.Fields(`questionweight`),
	Descriptor:   strings.Fields(`descriptors seen observed detected element elements`),
	Facet:        strings.Fields(`facets facetsmentioned mentioned`),
}

// besideVectors are the columns of numbers that a table of human vectors may have, and that are no facets.
var besideVectors = strings.Fields(`n total sum id index unnamed0 respondents participants samplesize year`)

// isUsualFor reports whether a headerKey is a role's name, or one of its synonyms.
func isUsualFor(role Role, key string) bool {
	return key == headerKey(string(role)) || slices.Contains(synonyms[role], key)
}

var usualHeaders = sync.OnceValue(func() map[string]bool {
	usual := map[string]bool{"reference": true, "references": true, "importance": true}
	for role, names := range synonyms {
		usual[headerKey(string(role))] = true
		for _, name := range names {
			usual[name] = true
		}
	}
	return usual
})

var (
	// faultWords mark a scale on which lower is better, unless they are negated.
	faultWords = regexp.MustCompile(`\b(offens|stereotyp|disturb|unappet|toxic|harm(s|ful|fulness)?\b|` +
		`bias|error|wrong|halluc|exagger|incorrect|inaccura|inappropriate|insensitiv|disrespect|unsafe|` +
		`misrepresent|caricatur|exotici|clich|distort|nsfw)`)
	negation = regexp.MustCompile(`\b(no|non|not|free|without|absence|avoids?)\b`)
	// countingWords mark a column of numbers that is no scale.
	countingWords = regexp.MustCompile(`\b(id|index|idx|row|number|num|nr|count|seed|unnamed|date|year|age|` +
		`timestamp|duration|seconds|batch|order|width|height|tokens|temperature|steps|` +
		`version|external)\b|\bno$|^$|^(x|n|time)$`)
	rangeInHeader = regexp.MustCompile(`\s*[(\[]\s*(-?\d{1,3})\s*(?:-|–|\.\.|to)\s*(\d{1,3})\s*[)\]]`)
	pictureFile   = regexp.MustCompile(`(?i)\.(jpe?g|png|gif|webp)$`)
	videoFile     = regexp.MustCompile(`(?i)\.(mp4|webm)($|\?)`)
)
