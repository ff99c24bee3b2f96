-- The campaign's roster that all the players of a co-op game shared.
ALTER TABLE results ADD COLUMN team_roster_id INTEGER REFERENCES rosters ON DELETE SET NULL;
CREATE INDEX results_by_team_roster ON results (team_roster_id) WHERE team_roster_id IS NOT NULL;

-- Until now these games credited it to one player. It is the roster that the game changed.
UPDATE results SET team_roster_id = (
    SELECT rosters.id FROM placings JOIN rosters ON rosters.id = roster_id LEFT JOIN games ON games.id = results.game_id
    WHERE result_id = results.id AND rosters.campaign_id = results.campaign_id
      AND change ->> '$.before' IS NOT change ->> '$.after'
      AND (rosters.game = 'nightmares' OR (
          rosters.game = 'ghost-front' AND json_valid(games.record) AND games.record ->> '$.options.mode' IS NOT 'skirmish'
      ))
) WHERE NOT void;

UPDATE placings SET roster_id = team.roster_id, roster_name = team.roster_name, change = NULL
FROM (
    SELECT result_id, roster_id, roster_name FROM placings JOIN results ON id = result_id WHERE roster_id = team_roster_id
) AS team
WHERE placings.result_id = team.result_id AND placings.roster_id IS NOT team.roster_id;
