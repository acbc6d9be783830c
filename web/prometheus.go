package web

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// Metrics counts requests and background tasks, for Prometheus.
type Metrics struct {
	registry        *prometheus.Registry
	requests, tasks *prometheus.HistogramVec
}

// NewMetrics also reports what waits in a store.
func NewMetrics(s *store.Store) *Metrics {
	histogram := func(name, help string, smallest float64, labels ...string) *prometheus.HistogramVec {
		return prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: "cultureboard", Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(smallest, 4, 8),
		}, labels)
	}
	gauge := func(name, help string, count func(context.Context) (int, error)) prometheus.GaugeFunc {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "cultureboard", Name: name, Help: help}, func() float64 {
			ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
			defer cancel()
			if n, err := count(ctx); err == nil {
				return float64(n)
			}
			return math.NaN()
		})
	}
	m := &Metrics{
		registry: prometheus.NewRegistry(),
		requests: histogram("request_seconds", "How long requests took, by route and status.", 0.0004, "route", "status"),
		tasks:    histogram("task_seconds", "How long attempts at background tasks took, by task and outcome.", 0.05, "task", "outcome"),
	}
	m.registry.MustRegister(m.requests, m.tasks, collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		gauge("tasks_waiting", "Background tasks that are not done yet.", func(ctx context.Context) (int, error) {
			tasks, err := s.Tasks(ctx)
			return len(tasks), err
		}),
		gauge("submissions_in_review", "Submissions that wait for a maintainer.", func(ctx context.Context) (int, error) {
			waiting, err := s.Submissions(ctx, benchmark.InReview)
			return len(waiting), err
		}))
	return m
}

// observeRequest counts by route and not by path, so that no client can add series.
func (m *Metrics) observeRequest(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}

// ObserveTask counts one attempt at a background task.
func (m *Metrics) ObserveTask(name string, took time.Duration, err error) {
	outcome := "done"
	if err != nil {
		outcome = "failed"
	}
	m.tasks.WithLabelValues(name, outcome).Observe(took.Seconds())
}

// Handler answers Prometheus. It belongs on an address of its own, which the public cannot reach.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
