package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"cultureboard/internal/llm/batch"
	"cultureboard/internal/progress"
)

type judgeFlags struct {
	JudgeURL         string  `placeholder:"URL" help:"An OpenAI-compatible endpoint, such as http://localhost:8000/v1. Its key, if any, is read from $$CULTUREBOARD_JUDGE_KEY."`
	JudgeModel       string  `placeholder:"NAME" help:"The judge's name at that endpoint."`
	JudgeTemperature float64 `placeholder:"T" help:"Its temperature (default: 0). Some hosted models take only 1."`
	Instructions     string  `placeholder:"DIR" help:"A folder of files that replace the built-in instructions."`
}

func (f judgeFlags) endpoint() batch.Endpoint {
	judge := endpointOf("judge", f.JudgeModel, f.JudgeURL, "CULTUREBOARD_JUDGE_KEY")
	judge.Temperature, judge.TemperatureSetting = f.JudgeTemperature, "--judge-temperature"
	return judge
}

// endpointOf reads the key from one variable and no other, so that no endpoint is sent another's key.
func endpointOf(role, model, url, keyVariable string) batch.Endpoint {
	return batch.Endpoint{
		Role: role, Model: strings.TrimSpace(model), URL: strings.TrimSpace(url), Key: os.Getenv(keyVariable), KeySetting: keyVariable,
	}
}

func checkTemperatures(flag string, temperatures ...float64) error {
	for _, temperature := range temperatures {
		if inRange := temperature >= 0 && temperature <= 2; !inRange {
			return fmt.Errorf("%s: a temperature is from 0 to 2, not %g", flag, temperature)
		}
	}
	return nil
}

type callFlags struct {
	DryRun    bool          `help:"Count the calls, and make none."`
	Parallel  positive      `default:"4" help:"Calls under way at once."`
	MaxTokens positive      `default:"2048" help:"Length of a reply; doubled, twice at most, for one that is cut off."`
	Timeout   time.Duration `default:"5m" help:"How long to wait for one reply."`
	CacheDir  string        `placeholder:"DIR" help:"Where replies and linked pictures are kept (default: the user's cache folder)."`
}

func (f callFlags) config(c *console) (batch.Config, error) {
	config := batch.Config{
		CacheDir: cmp.Or(f.CacheDir, userCacheDir()), Parallel: int(f.Parallel), MaxTokens: int(f.MaxTokens),
		Timeout: f.Timeout, DryRun: f.DryRun, Progress: progress.New(c.notes),
	}
	if config.CacheDir == "" {
		return config, errors.New("this system has no cache folder; set --cache-dir")
	}
	return config, nil
}
