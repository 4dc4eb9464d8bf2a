-- What a name looks like on a page (name_look in engine/name.h), so that no new name can be taken
-- for another. It is not unique, since format 1 let in names that look the same.
ALTER TABLE member ADD COLUMN look TEXT;
UPDATE member SET look = name_look(name);
CREATE INDEX member_by_look ON member (look);
