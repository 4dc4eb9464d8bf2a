-- Removing a member looks for rows that refer to them. These keep that from reading whole tables.
CREATE INDEX challenge_by_defender ON challenge (defender);
CREATE INDEX challenge_by_challenger ON challenge (challenger);
CREATE INDEX ladder_step_by_member ON ladder_step (member);
CREATE INDEX journal_by_organiser ON journal (organiser) WHERE organiser IS NOT NULL;
CREATE INDEX invitation_by_host ON invitation (host);
CREATE INDEX game_match_by_given_up_by ON game_match (given_up_by) WHERE given_up_by IS NOT NULL;
CREATE INDEX tournament_by_organiser ON tournament (organiser);
CREATE INDEX pool_player_by_member ON pool_player (member);
CREATE INDEX claim_by_answered_by ON claim (answered_by) WHERE answered_by IS NOT NULL;
CREATE INDEX claim_by_entered_by ON claim (entered_by);
CREATE INDEX claim_seat_by_member ON claim_seat (member);
CREATE INDEX mail_by_member ON mail (member, state);
CREATE INDEX inbound_by_member ON inbound (member);
CREATE INDEX request_key_by_member ON request_key (member);
CREATE INDEX decision_by_decider ON decision (decider) WHERE decider IS NOT NULL;
