"""Many journeys under many plans: grids, statistics, and the search for the cheapest outfit."""
