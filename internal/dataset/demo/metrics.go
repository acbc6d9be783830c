package demo

const promptMatch = "mock_prompt_match"

// promptMatchScore is a made-up external metric that follows quality weakly.
func promptMatchScore(quality float64, c chance) float64 {
	return thousandths(unit(0.2 + 0.1*quality + c.noise(0.045)))
}

// polishScore is a made-up external metric that sees only how well finished a model's output is.
func polishScore(polish float64, c chance) float64 { return thousandths(unit(polish + c.noise(0.06))) }

// humanScore is a simulated judgement from 1 to 5, which only a share of the samples get.
func humanScore(quality, share float64, c chance) *float64 {
	if !c.happens(share) {
		return nil
	}
	return new(1 + c.grade(quality, 0.12, 4))
}
